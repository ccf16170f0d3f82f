package render

import (
	"bitfall/arcade"
	"bitfall/render/canvas"
	"bitfall/render/scene"
)

// blueprint is everything that the textures depend on.
type blueprint struct {
	mapping canvas.Mapping
	options scene.Options
}

// sceneOnCanvas is a scene with its textures. Its canvas is nil until it is built, and again once it is dropped.
type sceneOnCanvas struct {
	built  blueprint
	canvas *canvas.Canvas
	scene  *scene.Scene
}

// drop frees the textures, and remembers only what they were built for.
func (s *sceneOnCanvas) drop() {
	if s.canvas != nil {
		s.scene.Close()
		s.canvas.Close()
	}
	s.canvas, s.scene = nil, nil
}

func (s *sceneOnCanvas) textures() int {
	if s.canvas == nil {
		return 0
	}
	return s.canvas.Textures()
}

func (p *picture) build(wanted blueprint) sceneOnCanvas {
	c := canvas.New(p.renderer, wanted.mapping, p.software)
	return sceneOnCanvas{wanted, c, scene.New(c, wanted.options)}
}

// rebuild brings the scene in line with a blueprint. Painting one takes several frames' time, so a live picture goes
// on showing the old scene until the new one is ready. If the old is gone or no longer fits, the new one fills in.
func (p *picture) rebuild(wanted blueprint, v *arcade.View) error {
	if p.drawing {
		p.dropTextures()
	}
	if p.next.built != wanted {
		p.next.drop()
	}
	if p.canvas != nil && p.built == wanted && p.canvas.TextureArea() <= p.textureBudget() {
		return nil
	}
	fits := p.canvas != nil && p.built.mapping.Width == p.width && p.built.mapping.Height == p.height
	if p.live && fits {
		return p.prepareNext(wanted, v)
	}
	powerOn := p.built == blueprint{}
	p.dropTextures()
	p.sceneOnCanvas = p.build(wanted)
	switch {
	case p.live && powerOn:
		p.scene.Open()
	case p.live:
		p.scene.Reopen()
	}
	return nil
}

// prepareNext does a frame's share of the work on the next scene, and changes over once that is ready.
func (p *picture) prepareNext(wanted blueprint, v *arcade.View) error {
	if p.next.canvas == nil {
		p.next = p.build(wanted)
	}
	p.drawing = true
	ready := p.next.scene.Prepare(v, &p.effects)
	p.drawing = false
	if !ready {
		// Nothing has been recorded, so this only takes in the sprites that have been painted.
		_, err := p.next.canvas.Flush()
		return err
	}
	p.drop()
	p.sceneOnCanvas, p.next = p.next, sceneOnCanvas{}
	p.canvas.Spoil()
	return nil
}

// textureBudget, in pixels, is well over what every screen together needs.
// It bounds what months of edited names could add.
func (p *picture) textureBudget() int { return 8*p.width*p.height + 4<<20 }

func (p *picture) dropTextures() {
	p.drop()
	p.next.drop()
}
