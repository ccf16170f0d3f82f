package picture

import (
	"image"
	"image/draw"
)

// reducer shrinks part of a picture by a whole factor as its rows arrive. Each pixel is the mean of a square.
type reducer struct {
	from   image.Rectangle
	factor int
	// result is made when the first rows come, by when a decoder's scratch memory is free.
	result *image.RGBA
	// next is the first row that has not been added. sums holds those added since the last row of the result.
	next int
	row  *image.RGBA
	sums []uint64
}

// add takes rows that lie where the picture has them. They may repeat earlier ones. What none covers is transparent.
func (r *reducer) add(rows image.Image) {
	if r.result == nil {
		r.result = image.NewRGBA(image.Rectangle{Max: r.from.Size().Div(r.factor)})
		r.from.Max = r.from.Min.Add(r.result.Rect.Max.Mul(r.factor))
		r.next, r.row = r.from.Min.Y, image.NewRGBA(image.Rect(0, 0, r.from.Dx(), 1))
		r.sums = make([]uint64, len(r.result.Pix)/r.result.Rect.Dy())
	}
	if r.factor == 1 {
		fresh := image.Rect(0, r.next-r.from.Min.Y, r.from.Dx(), r.from.Dy())
		draw.Draw(r.result, fresh, rows, image.Pt(r.from.Min.X, r.next), draw.Src)
		r.next = max(r.next, min(rows.Bounds().Max.Y, r.from.Max.Y))
		return
	}
	for ; r.next < min(rows.Bounds().Max.Y, r.from.Max.Y); r.next++ {
		draw.Draw(r.row, r.row.Rect, rows, image.Pt(r.from.Min.X, r.next), draw.Src)
		r.addRow()
		if done := r.next + 1 - r.from.Min.Y; done%r.factor == 0 {
			r.finishRow(done/r.factor - 1)
		}
	}
}

func (r *reducer) addRow() {
	pixels := r.row.Pix
	for sum := r.sums; len(sum) >= 4; sum = sum[4:] {
		for range r.factor {
			_ = pixels[3]
			sum[0], sum[1] = sum[0]+uint64(pixels[0]), sum[1]+uint64(pixels[1])
			sum[2], sum[3] = sum[2]+uint64(pixels[2]), sum[3]+uint64(pixels[3])
			pixels = pixels[4:]
		}
	}
}

func (r *reducer) finishRow(y int) {
	area, row := uint64(r.factor*r.factor), r.result.Pix[y*r.result.Stride:]
	for i, sum := range r.sums {
		row[i] = uint8((sum + area/2) / area)
	}
	clear(r.sums)
}
