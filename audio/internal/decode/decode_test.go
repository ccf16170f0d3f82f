package decode

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// afterFormat is the end of the format chunk in plain.wav.
const afterFormat = 36

// goodFiles is what programs wrote, and what editors and taggers make of it.
func goodFiles(tb testing.TB) map[string][]byte {
	wav, mp3, ogg := sample(tb, "plain.wav"), sample(tb, "no-length.mp3"), sample(tb, "oggenc.ogg")
	odd, id3v1 := chunk("iXML", "<a/>\n"), append([]byte("TAG"), make([]byte, 125)...)
	files := map[string][]byte{
		"odd chunk":               withChunk(wav, afterFormat, append(odd, 0)),
		"odd chunk first":         withChunk(wav, 12, append(odd, 0)),
		"odd chunk last":          withChunk(wav, len(wav), odd),
		"odd chunk with no pad":   withChunk(wav, afterFormat, odd),
		"odd list":                withChunk(wav, afterFormat, append(chunk("LIST", "INFOINAM\x03\x00\x00\x00ab\x00"), 0)),
		"empty chunk":             withChunk(wav, afterFormat, chunk("PAD ", "")),
		"large cover in WAV":      withChunk(wav, afterFormat, chunk("id3 ", string(id3(3<<20)))),
		"many chunks":             withChunk(wav, afterFormat, bytes.Repeat(chunk("junk", "ab"), 300)),
		"malformed sampler chunk": withChunk(wav, afterFormat, chunk("smpl", "abcd")),
		"malformed cue chunk":     withChunk(wav, afterFormat, chunk("cue ", "\xff\xff\x00\x00")),
		"malformed peak chunk":    withChunk(wav, afterFormat, chunk("PEAK", "abcd")),
		"unfinished header":       patched(patched(wav, 4, 36, 0), 40, 0, 0),
		"wrong RIFF size":         patched(wav, 4, 0, 0, 0, 0),
		"wrong byte rate":         patched(wav, 28, 1, 0, 0, 0),
		"ID3 around WAV":          slices.Concat(id3(100), wav, id3v1),
		"ID3 around Vorbis":       slices.Concat(id3(100), ogg, id3v1),
		"ID3 around Opus":         slices.Concat(id3(100), sample(tb, "cover.opus"), id3v1),
		"ID3 around FLAC":         slices.Concat(id3(100), sample(tb, "cover.flac"), id3v1),
		"large cover in MP3":      slices.Concat(id3(5<<20), id3(10), mp3),
		"padding after ID3":       slices.Concat(id3(10), make([]byte, 100_000), mp3),
		"MP3 begun mid-frame":     slices.Concat(mp3[len(mp3)-60:], mp3),
		"APE tag after MP3":       slices.Concat(mp3, []byte("APETAGEX"), make([]byte, 5000), id3v1),
	}
	entries, err := os.ReadDir("testdata/formats")
	must(tb, err)
	for _, entry := range entries {
		files[entry.Name()] = sample(tb, entry.Name())
	}
	return files
}

func TestEveryFormatIsDecodedByItsContent(t *testing.T) {
	for name, data := range goodFiles(t) {
		t.Run(name, func(t *testing.T) {
			file := fileOf(t, data)
			stereo, err := Whole(t.Context(), file, time.Second)
			must(t, err)
			// Formats that come in blocks, and do not state a length, run on a little.
			if seconds := float64(len(stereo)/2) / Rate; seconds < sampleSeconds-0.001 || seconds > sampleSeconds+0.13 {
				t.Fatalf("it lasts %v s", seconds)
			}
			if frames, err := Count(t.Context(), file, time.Second); frames != len(stereo)/2 || err != nil {
				t.Errorf("%d frames were counted (%v), and %d decoded", frames, err, len(stereo)/2)
			}
			middle := stereo[2*Rate/10 : 2*Rate/5]
			left, right, leak := strength(middle, 0, leftHz), strength(middle, 1, rightHz), strength(middle, 0, rightHz)
			least := 0.22
			if strings.HasPrefix(name, "mono") || strings.HasPrefix(name, "surround") {
				least = 0.06
			}
			if min(left, right) < least || max(left, right) > 0.28 || leak > 0.01 && !strings.HasPrefix(name, "mono") {
				t.Errorf("the tones are %.3f and %.3f, with %.3f on the wrong side", left, right, leak)
			}
		})
	}
}

func startLoop(t *testing.T, data []byte) *Loop {
	loop, err := StartLoop(t.Context(), fileOf(t, data))
	must(t, err)
	t.Cleanup(loop.Close)
	return loop
}

func listen(t *testing.T, loop *Loop, seconds int) []int16 {
	stereo := make([]int16, 2*Rate*seconds)
	must(t, binary.Read(loop.process, binary.NativeEndian, stereo))
	return stereo
}

// The tones fit the samples a whole number of times, so a frame gained or lost at each pass would blur them.
func TestLoopsKeepTime(t *testing.T) {
	for _, name := range []string{"plain.wav", "oggenc.ogg", "cover.mp3", "cover.flac", "piped.flac", "cover.opus"} {
		if got := strength(listen(t, startLoop(t, sample(t, name)), 10), 1, rightHz); got < 0.235 {
			t.Errorf("over 40 passes of %s the tone is %.3f", name, got)
		}
	}
}

func TestResamplingDoesNotClick(t *testing.T) {
	stereo := listen(t, startLoop(t, sample(t, "cover.flac")), 2)
	const steepest = 0.25 * 32768 * 2 * math.Pi * leftHz / Rate
	for i := 100; i < len(stereo); i += 2 {
		if step := math.Abs(float64(stereo[i] - stereo[i-2])); step > 1.1*steepest {
			t.Fatalf("frame %d has a step of %v", i/2, step)
		}
	}
}

func TestLoopPointsAreFollowed(t *testing.T) {
	sampler := make([]byte, 60)
	sampler[28] = 1
	binary.LittleEndian.PutUint32(sampler[44:], 800)
	binary.LittleEndian.PutUint32(sampler[48:], 1199)
	wav := withChunk(sample(t, "plain.wav"), afterFormat, chunk("smpl", string(sampler)))
	// Silence outside the loop would be heard again if the whole file repeated.
	clear(wav[len(wav)-2000:])
	if got := strength(listen(t, startLoop(t, wav), 2), 0, leftHz); got < 0.24 {
		t.Errorf("in a WAV's loop the tone is %.3f", got)
	}
	const pass = 2 * Rate / 20
	stereo := listen(t, startLoop(t, sample(t, "loop.ogg")), 1)
	for i := 4 * pass; i < len(stereo)-pass; i++ {
		if math.Abs(float64(stereo[i]-stereo[i+pass])) > 8 {
			t.Fatalf("the tagged loop does not repeat at frame %d", i/2)
		}
	}
}

func TestBadFilesAreRefusedWithTheirFault(t *testing.T) {
	wav, ogg, flac := sample(t, "plain.wav"), sample(t, "oggenc.ogg"), sample(t, "cover.flac")
	opus, mp3 := sample(t, "cover.opus"), sample(t, "ffmpeg.mp3")
	aac, err := os.ReadFile("testdata/other.m4a")
	must(t, err)
	noise := make([]byte, 4<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"nothing":          {nil, ErrFormat},
		"text":             {[]byte("ID3 and then <html>404</html>"), ErrFormat},
		"noise":            {noise, ErrFormat},
		"AAC":              {aac, ErrFormat},
		"no channels":      {patched(wav, 22, 0), ErrDamaged},
		"no rate":          {patched(wav, 24, 0, 0), ErrDamaged},
		"no bits":          {patched(wav, 32, 0, 0, 0, 0), ErrDamaged},
		"unknown encoding": {patched(wav, 20, 0x77), ErrDamaged},
		"nine channels":    {patched(wav, 22, 9), ErrUnsupported},
		"one hertz":        {patched(wav, 24, 1, 0), ErrUnsupported},
		"no samples":       {patched(wav[:44], 40, 0, 0), ErrEmpty},
		"half a WAV":       {wav[:len(wav)/2], ErrCutShort},
		"half a FLAC":      {flac[:len(flac)/2], ErrCutShort},
		"half an MP3":      {mp3[:len(mp3)*2/3], ErrCutShort},
		"half an Opus":     {opus[:len(opus)/2], ErrCutShort},
		"Vorbis less one":  {ogg[:len(ogg)-1], ErrCutShort},
		"flipped Vorbis":   {patched(ogg, len(ogg)-99, ^ogg[len(ogg)-99]), ErrDamaged},
		"slow":             {patched(wav, 24, 0xe8, 0x03), ErrTooLong},
	} {
		file := fileOf(t, c.data)
		_, whole := Whole(t.Context(), file, time.Second)
		_, count := Count(t.Context(), file, time.Second)
		if !errors.Is(whole, c.want) || !errors.Is(count, c.want) {
			t.Errorf("%s: got %v and %v, want %v", name, whole, count, c.want)
		}
	}
}

func TestADecoderThatCrashesOrHangsIsADamagedFile(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGFPE, syscall.SIGSEGV, syscall.SIGABRT, syscall.SIGSTOP} {
		p := startLoop(t, sample(t, "plain.wav")).process
		p.stallLimit = 100 * time.Millisecond
		must(t, p.command.Process.Signal(signal))
		if _, err := io.CopyN(io.Discard, p, 100*pipeBytes); !errors.Is(err, ErrDamaged) {
			t.Errorf("after %v, got %v", signal, err)
		}
	}
}

func TestADecoderHasLimitedMemoryAndEndsWithItsReader(t *testing.T) {
	p := startLoop(t, sample(t, "plain.wav")).process
	limits, err := os.ReadFile("/proc/" + strconv.Itoa(p.command.Process.Pid) + "/limits")
	must(t, err)
	if !strings.Contains(strings.Join(strings.Fields(string(limits)), " "), "Max data size 134217728") {
		t.Errorf("the limits are:\n%s", limits)
	}
	must(t, p.output.Close()) // So does the kernel, when the game is killed.
	_ = p.command.Wait()
}

func TestCancellingStopsADecoder(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	loop, err := StartLoop(ctx, fileOf(t, sample(t, "plain.wav")))
	must(t, err)
	defer loop.Close()
	cancel()
	if _, err := io.Copy(io.Discard, loop.process); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// FuzzDecode requires that a file gives sound or a known fault. A decoder may crash, but must not stall.
func FuzzDecode(f *testing.F) {
	for _, name := range []string{"plain.wav", "adpcm.wav", "loop.ogg", "mono.mp3", "piped.flac", "mono.opus"} {
		f.Add(append(id3(3), sample(f, name)...))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		stereo, err := Whole(t.Context(), fileOf(t, data), time.Second)
		known := []error{ErrFormat, ErrDamaged, ErrCutShort, ErrEmpty, ErrUnsupported, ErrTooLong}
		if err == nil && len(stereo) == 0 || err != nil && !slices.Contains(known, err) {
			t.Errorf("got %d samples and %v", len(stereo), err)
		}
	})
}
