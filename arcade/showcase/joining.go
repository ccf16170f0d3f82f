package showcase

import "bitfall/arcade/internal/link/status"

const sampleHub = "192.168.1.20:7421"

func joiningScenes() []scene {
	return []scene{
		menuAt("venue", nil, "joining.title"),
		menuAt("hubs", nil, "joining.title", "joining.join"),
		menuAt("hubaddress", nil, "joining.title", "joining.join", "joining.enter"),
		menuAt("joincode", nil, "joining.title", "joining.join", sampleHub),
	}
}

// sampleHubs lets the VENUE pages be shown. It finds one hub, and uses no network.
type sampleHubs struct{ status *status.Status }

func (s *sampleHubs) Status() *status.Status { return s.status }
func (*sampleHubs) Cancel()                  {}
func (*sampleHubs) Leave()                   {}

func (s *sampleHubs) Search() {
	s.status = &status.Status{Found: []status.Hub{{Name: "office", Address: sampleHub}}, Own: [4]byte{192, 168, 1, 57}}
}

func (s *sampleHubs) Join(hub status.Hub, _ string) {
	s.status = &status.Status{State: status.Joining, Hub: hub, Code: "418206"}
}

func newSampleHubs() *sampleHubs { return &sampleHubs{&status.Status{}} }
