package devices

import (
	"fmt"
	"os/exec"
	"testing"

	"bitfall/arcade/input"
)

// keyLabels names player 2's left turn, drop, hold and start, whose keys are A, Q, W and 2 on a US keyboard.
func (r *rig) keyLabels() string {
	var labels []string
	for _, action := range []input.Action{input.CCW, input.Drop, input.Hold, input.Start} {
		labels = append(labels, r.panel.Label(1, action))
	}
	return fmt.Sprint(labels)
}

func TestLabelsShowWhatIsPrintedOnTheKey(t *testing.T) {
	for layout, want := range map[string]string{"fr": "[Q A Z 2] COMMA Ù", "ru": "[A Q W 2] M APOSTROPHE"} {
		t.Run(layout, func(t *testing.T) {
			r := onX11(t)
			if out, err := exec.Command("setxkbmap", layout).CombinedOutput(); err != nil {
				t.Fatalf("setxkbmap: %v: %s", err, out)
			}
			r.bind(0, input.Left, "key M")
			r.bind(0, input.Right, "key Apostrophe")
			r.openWindow()
			r.on()
			got := fmt.Sprint(r.keyLabels(), " ", r.panel.Label(0, input.Left), " ", r.panel.Label(0, input.Right))
			check(r, "labels", got, want)
		})
	}
}

func TestTheConsolesKeymapNamesKeys(t *testing.T) {
	const keyQ, keyW, keyA, letter, dead = 16, 17, 30, 11 << 8, 4 << 8
	r := newRig(t)
	r.on()
	r.panel.SetKeyboardLayout(consoleLayout(func(key uint8) (uint16, error) {
		return map[uint8]uint16{keyQ: letter | 'a', keyA: letter | 'q', keyW: dead | 2}[key], nil
	}))
	check(r, "labels", r.keyLabels(), "[Q A W 2]")
}
