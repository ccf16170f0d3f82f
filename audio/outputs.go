package audio

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/audio/internal/alsa"
)

// defaultName is the name of the output that the system would choose.
const defaultName = "default"

// rank orders the outputs, likeliest to be heard first.
type rank int

const (
	rankChosen rank = iota
	// rankConfigured is a default that someone has set, or that a sound server looks after.
	rankConfigured
	// Nearly every monitor says that it has speakers, so ones that were plugged in on purpose come first.
	rankSpeakers
	rankMonitor
	rankUnknown
	rankEmpty
	rankBroken
)

// output is a place where sound could go.
type output struct {
	// name is what the operator sees and chooses.
	name string
	// routes are the driver's names for it, best first. For SDL's own default that is "".
	routes []string
	// rank is as things stand, and usual is what it is when the sockets tell nothing.
	rank, usual rank

	// The rest is for ALSA. card is empty if unknown. One of device and hdmi is its number on the card, or -1.
	card         string
	device, hdmi int
}

func usingALSA() bool { return sdl.GetCurrentAudioDriver() == "alsa" }

// defaultOutput opens the default to learn where it leads, so no device may be open.
func defaultOutput() output {
	out := output{name: defaultName, routes: []string{""}, usual: rankConfigured, hdmi: -1}
	if !usingALSA() {
		return out
	}
	out.routes = []string{alsa.Default()}
	card, device, opened := alsa.Locate(alsa.Default())
	switch {
	case !opened:
		out.usual = rankBroken
	case card == 0 && device == 0 && alsa.Default() == defaultName:
		// ALSA goes there when nobody has said otherwise.
		out.usual, out.card = rankUnknown, "0"
	}
	return out
}

// namedOutputs is all but the default.
func namedOutputs() []output {
	if usingALSA() {
		return groupHints(alsa.Hints())
	}
	var outputs []output
	for i := range sdl.GetNumAudioDevices(false) {
		name := sdl.GetAudioDeviceName(i, false)
		outputs = append(outputs, output{name: name, routes: []string{name}, usual: rankUnknown})
	}
	return outputs
}

// hintKinds are the names that ALSA gives to a card's outputs, best first. SDL lists only "hw",
// which converts nothing and so cannot open a Raspberry Pi's HDMI.
func hintKinds() []string { return []string{"hdmi", "default", "sysdefault", "plughw", "iec958", "hw"} }

// isPlumbing recognises names that are not outputs, or that lead back to the default.
func isPlumbing(kind string) bool {
	return strings.HasPrefix(kind, "surround") || slices.Contains([]string{
		"null", "front", "rear", "side", "center_lfe", "dmix", "dsnoop", "usbstream", "modem", "phoneline",
		"lavrate", "samplerate", "speexrate", "speex", "upmix", "vdownmix", "a52", "oss", "jack", "pulse", "pipewire",
	}, kind)
}

// groupHints makes one output of all the names that lead to it. They share a card and a description's first line.
func groupHints(hints []alsa.Hint) []output {
	var outputs []output
	for _, hint := range hints {
		kind, arguments, _ := strings.Cut(hint.Name, ":")
		if isPlumbing(kind) || hint.Name == "default" || hint.Name == "sysdefault" {
			continue
		}
		firstLine, _, _ := strings.Cut(hint.Description, "\n")
		name := cmp.Or(strings.Trim(firstLine, ", "), hint.Name)
		card, number := parseArguments(arguments)
		i := slices.IndexFunc(outputs, func(o output) bool { return card != "" && o.card == card && o.name == name })
		if i < 0 {
			i = len(outputs)
			outputs = append(outputs, output{name: name, card: card, usual: rankUnknown, device: -1, hdmi: -1})
		}
		outputs[i].addRoute(kind, hint.Name, number)
	}
	seen := map[string]int{}
	for i, o := range outputs {
		seen[o.name]++
		if seen[o.name] > 1 {
			outputs[i].name = fmt.Sprintf("%s (%d)", o.name, seen[o.name])
		}
		// Few use a card's further outputs, such as S/PDIF, and nobody hears these three cards.
		if o.hdmi < 0 && o.device != 0 || slices.Contains([]string{"pcsp", "Loopback", "Dummy"}, o.card) {
			outputs[i].usual = rankEmpty
		}
	}
	return outputs
}

// parseArguments reads "CARD=PCH,DEV=3".
func parseArguments(arguments string) (card string, number int) {
	for argument := range strings.SplitSeq(arguments, ",") {
		switch key, value, _ := strings.Cut(argument, "="); key {
		case "CARD":
			card = value
		case "DEV":
			number, _ = strconv.Atoi(value) // ALSA's own default is 0 too.
		}
	}
	return card, number
}

func (o *output) addRoute(kind, route string, number int) {
	o.routes = append(o.routes, route)
	slices.SortStableFunc(o.routes, func(a, b string) int {
		kindOfA, _, _ := strings.Cut(a, ":")
		kindOfB, _, _ := strings.Cut(b, ":")
		return slices.Index(hintKinds(), kindOfA) - slices.Index(hintKinds(), kindOfB)
	})
	switch kind {
	case "hdmi":
		o.hdmi = number
	case "iec958": // Its number is not a device's.
	default:
		o.device = number
	}
}

// rankBy ranks an output by what its card says is plugged in.
func (o output) rankBy(sockets alsa.Sockets) rank {
	socket, plugged := alsa.Unknown, rankMonitor
	monitor := slices.IndexFunc(sockets.Monitors, func(m alsa.Monitor) bool { return m.Device == o.device })
	switch {
	case monitor >= 0:
		socket = sockets.Monitors[monitor].Socket
	case o.hdmi >= 0 && o.hdmi < len(sockets.Monitors):
		socket = sockets.Monitors[o.hdmi].Socket
	case o.device == 0:
		socket, plugged = sockets.Analog, rankSpeakers
	}
	switch socket {
	case alsa.Plugged:
		return plugged
	case alsa.Empty:
		return rankEmpty
	default:
		return o.usual
	}
}

func isAuto(chosen string) bool {
	return chosen == "" || strings.EqualFold(chosen, arcade.AutoSoundDevice)
}

func (o output) isCalled(name string) bool {
	return strings.EqualFold(o.name, name) || slices.Contains(o.routes, name)
}

// ranked puts outputs in the order in which to try them. Equals keep their order. It may block.
func ranked(outputs []output, chosen string) []output {
	outputs = slices.Clone(outputs)
	cards := map[string]alsa.Sockets{"": {}}
	for i, o := range outputs {
		if _, asked := cards[o.card]; !asked {
			cards[o.card] = alsa.ReadSockets(o.card)
		}
		outputs[i].rank = o.rankBy(cards[o.card])
	}
	switch i := slices.IndexFunc(outputs, func(o output) bool { return o.isCalled(chosen) }); {
	case isAuto(chosen):
	case i >= 0:
		outputs[i].rank = rankChosen
	case usingALSA():
		// ALSA takes many names that it does not list, such as "plughw:1".
		outputs = append(outputs, output{name: chosen, routes: []string{chosen}, rank: rankChosen})
	}
	slices.SortStableFunc(outputs, func(a, b output) int { return cmp.Compare(a.rank, b.rank) })
	return outputs
}
