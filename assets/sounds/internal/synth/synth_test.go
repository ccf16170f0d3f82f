package synth

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"
)

// level is the amplitude of one frequency, in decibels.
func level(s Signal, hz float64) float64 {
	var sum complex128
	for i, v := range s {
		sum += cmplx.Rect(v, 2*math.Pi*hz*seconds(i))
	}
	return 20 * math.Log10(2*cmplx.Abs(sum)/float64(len(s)))
}

func TestSawSuppressesAliases(t *testing.T) {
	// The 23rd harmonic folds back to 1,770 Hz, where a plain ramp has it 27 dB down.
	const hz = 2010
	saw := Saw(1, Flat(hz), 0)
	if below := level(saw, hz) - level(saw, Rate-23*hz); below < 70 {
		t.Errorf("the alias is only %.0f dB down", below)
	}
}

func TestFiltersFallTwelveDecibelsAnOctave(t *testing.T) {
	for _, c := range []struct{ hz, low, high float64 }{{250, 0, -24}, {1000, -3, -3}, {4000, -24, 0}} {
		low := level(Sine(1, Flat(c.hz)).LowPass(Flat(1000), Smooth), c.hz)
		high := level(Sine(1, Flat(c.hz)).HighPass(1000), c.hz)
		if math.Abs(low-c.low) > 0.6 || math.Abs(high-c.high) > 0.6 {
			t.Errorf("%v Hz passes at %.1f and %.1f dB, want %v and %v", c.hz, low, high, c.low, c.high)
		}
	}
}

func TestReverbDiesAwayInItsDecayTime(t *testing.T) {
	wet := Reverb(Noise(0.05, 1).Pad(2*Rate), 1)[0]
	early, late := wet[Samples(0.1):Samples(0.2)].RMS(), wet[Samples(1.1):Samples(1.2)].RMS()
	if fall := 20 * math.Log10(early/late); fall < 55 || fall > 80 {
		t.Errorf("it fell %.0f dB in a second", fall)
	}
}

func TestLoopWrapsTheTail(t *testing.T) {
	side := Signal{1, 2, 3, 10, 20, 30, 100}
	if got := (Stereo{side, side}).Loop(3)[1]; !slices.Equal(got, Signal{111, 22, 33}) {
		t.Errorf("got %v", got)
	}
}

func TestLimitWorksAcrossTheSeam(t *testing.T) {
	loop := NewStereo(Rate)
	for i := range loop[0] {
		loop[0][i] = 0.4
	}
	loop[1][0] = 1
	loop.Limit(0.5)
	if last, far := loop[0][Rate-1], loop[0][Rate*3/4]; loop[1][0] != 0.5 || last > 0.21 || far < 0.399 {
		t.Errorf("the peak is %v, the sample before it %v and a distant one %v", loop[1][0], last, far)
	}
}
