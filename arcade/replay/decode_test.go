package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"bitfall/arcade/engine"
)

// parts is a file taken apart, to be changed and then sealed with the right sizes and checksum.
type parts struct {
	header string
	tracks [4][]byte
	width  byte
	checks []byte
}

func sampleParts(ticks int) parts {
	r := recorded(engine.Duel, ticks)
	file, head := r.Encode(Info{}), newHeader(Info{}, r.match)
	head.Ticks = ticks
	return parts{
		header: string(mustJSON(head)),
		tracks: [4][]byte{r.tracks[0].buttons, r.tracks[0].lengths, r.tracks[1].buttons, r.tracks[1].lengths},
		width:  file[widthAt],
		checks: file[preambleSize+int(binary.BigEndian.Uint32(file[bodySizeAt:])) : len(file)-crc32.Size],
	}
}

func (p parts) seal() []byte {
	return p.sealWith(deflate(append([][]byte{[]byte(p.header)}, p.tracks[:]...)...))
}

func (p parts) sealWith(body []byte) []byte {
	file := binary.BigEndian.AppendUint16([]byte(magic), version)
	file = binary.BigEndian.AppendUint32(file, uint32(preambleSize+len(body)+len(p.checks)+crc32.Size))
	file = binary.BigEndian.AppendUint32(file, uint32(len(body)))
	file = slices.Concat(file, []byte{p.width}, body, p.checks)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

func refused(t *testing.T, file []byte, want error, detail string) {
	t.Helper()
	if _, err := Decode(bytes.NewReader(file)); !errors.Is(err, want) || !strings.Contains(err.Error(), detail) {
		t.Errorf("error %q, want %q with %q", err, want, detail)
	}
}

func TestEveryTruncationAndChangedByteIsRefused(t *testing.T) {
	file := sampleParts(700).seal()
	mustDecode(t, file)
	for i := range file {
		refused(t, file[:i], errTruncated, "")
		changed := slices.Clone(file)
		changed[i] ^= 0x10
		if _, err := Decode(bytes.NewReader(changed)); err == nil {
			t.Errorf("a change to byte %d went unnoticed", i)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	file := sampleParts(10).seal()
	patched := func(at int, with ...byte) []byte { return slices.Concat(file[:at], with, file[at+len(with):]) }
	refused(t, []byte("hi"), errForeign, "")
	refused(t, []byte("[cabinet]\nname = \"BITFALL\"\n"), errForeign, "")
	refused(t, patched(versionAt, 0, 2), errNewer, "version 2")
	refused(t, patched(versionAt, 0, 0), errDamaged, "version 0")
	refused(t, patched(fileSizeAt, 0xFF), errOversized, "the most is 16777216")
	refused(t, patched(fileSizeAt, 0, 0, 0, 3), errDamaged, "3 bytes")
	refused(t, append(slices.Clone(file), 0), errOversized, "goes on past")

	broken := errors.New("the disk is gone")
	for _, good := range []int{0, 30} {
		if _, err := Decode(io.MultiReader(bytes.NewReader(file[:good]), iotest.ErrReader(broken))); !errors.Is(err, broken) {
			t.Errorf("a failing reader gave %v", err)
		}
	}
}

func TestALongFileIsNotReadToItsEnd(t *testing.T) {
	for _, start := range [][]byte{nil, sampleParts(10).seal()} {
		source := bytes.NewReader(append(start, make([]byte, 1<<20)...))
		if _, err := Decode(source); err == nil || source.Len() < 1<<20-preambleSize {
			t.Errorf("error %v, with %d bytes unread", err, source.Len())
		}
	}
}

func TestBadHeadersAreRefused(t *testing.T) {
	for _, c := range []struct {
		old, changed string
		want         error
		detail       string
	}{
		{`{"mode"`, `["mode"`, errDamaged, "its header"},
		{`"height":20`, `"height":99`, errDamaged, "well height is 99"},
		{`"height":20`, `"height":20,"width":12`, errNewer, `"width"`},
		{`"modern"`, `"future"`, errNewer, `rule set is "future"`},
		{`"system":"modern",`, ``, errDamaged, "no rule set"},
		{`"duel"`, `"trio"`, errNewer, `format is "trio"`},
		{`"duel"`, `"battle"`, errDamaged, "0 sides"},
		{`"duel"`, `"battle","sides":9`, errDamaged, "9 sides"},
		{`"duel"`, `"battle","sides":3`, errDamaged, "list of buttons"},
		{`"duel","ticks":700`, `"battle","sides":8,"ticks":700000`, errOversized, "the most is 648000"},
		{`"revision":2`, `"revision":3`, errNewer, "revision 3"},
		{`"revision":2`, `"revision":-1`, errDamaged, "its header"},
		{`"rows":[1,2]`, `"rows":[1]`, errDamaged, "gravity curve"},
		{`"ticks":[60,11]`, `"ticks":[0,11]`, errDamaged, "gravity at level 1"},
		{`"level":3`, `"level":-3`, errDamaged, "level is -3"},
		{`"seat":0`, `"seat":2`, errDamaged, "seat is 2"},
		{`},"revision"`, `,"versus":null},"revision"`, errDamaged, "no versus rules"},
		{`"ticks":700`, `"ticks":-1`, errDamaged, "-1 ticks"},
		{`"ticks":700`, `"ticks":0,"interrupted":true`, errDamaged, "0 ticks"},
		{`"ticks":700`, `"ticks":701`, errDamaged, "do not last"},
		{`"ticks":700`, `"ticks":700,"interrupted":true`, errDamaged, "checks do not cover"},
		{`"ticks":700`, `"ticks":2000000000`, errOversized, "2000000000 ticks"},
	} {
		p := sampleParts(700)
		p.header = strings.Replace(p.header, c.old, c.changed, 1)
		refused(t, p.seal(), c.want, c.detail)
	}
}

func TestBadBodiesAreRefused(t *testing.T) {
	p := sampleParts(700)
	refused(t, p.sealWith([]byte("not deflate")), errDamaged, "its header")
	refused(t, p.sealWith(deflate([]byte(p.header))), errDamaged, "list of buttons")
	overlong := deflate([]byte(p.header), p.tracks[0], p.tracks[1], p.tracks[2], p.tracks[3], nil)
	refused(t, p.sealWith(overlong), errDamaged, "does not end")
	p.width = 9
	refused(t, p.seal(), errDamaged, "checks do not cover")
	p.tracks[0], p.tracks[1] = append(p.tracks[0], 0), append(p.tracks[1], 0)
	refused(t, p.seal(), errDamaged, "do not last")
}

func TestABombIsRefusedBeforeItIsInflated(t *testing.T) {
	const size = 32 << 20
	p := sampleParts(10)
	for detail, before := range map[string][]byte{
		"header":          nil,
		"list of buttons": append(binary.BigEndian.AppendUint32(nil, uint32(len(p.header))), p.header...),
	} {
		var body bytes.Buffer
		w, _ := flate.NewWriter(&body, flate.BestSpeed)
		_, err := w.Write(append(binary.BigEndian.AppendUint32(before, size), make([]byte, size)...))
		if err != nil || w.Close() != nil {
			t.Fatal("cannot compress")
		}
		refused(t, p.sealWith(body.Bytes()), errOversized, detail+" has 33554432 bytes")
	}
}

func playsIfItDecodes(t *testing.T, file []byte) {
	r, err := Decode(bytes.NewReader(file))
	if err != nil {
		return
	}
	if played := playOut(r).Steps(); played != r.Length() {
		t.Errorf("played %d of %d ticks", played, r.Length())
	}
	_ = r.Verify()
	Fingerprint(&r.Setup.Rules)
}

func FuzzDecode(f *testing.F) {
	f.Add(sampleParts(300).seal())
	f.Fuzz(playsIfItDecodes)
}

// FuzzContents seals each case, so that changes get past the checksum to the rules and the engine.
func FuzzContents(f *testing.F) {
	p := sampleParts(700)
	for _, system := range systemNames() {
		for _, format := range formatNames() {
			f.Add(strings.NewReplacer("modern", system, "duel", format).Replace(p.header), p.tracks[0], p.tracks[1], p.width)
		}
	}
	battle := strings.Replace(p.header, `"duel"`, `"battle","sides":2`, 1)
	f.Add(battle, p.tracks[0], p.tracks[1], p.width)
	f.Add(strings.Replace(battle, `"revision":2,`, "", 1), p.tracks[0], p.tracks[1], p.width)
	f.Fuzz(func(t *testing.T, header string, buttons, lengths []byte, width byte) {
		playsIfItDecodes(t, parts{header, [4][]byte{buttons, lengths, p.tracks[2], p.tracks[3]}, width, p.checks}.seal())
	})
}
