package scene

import "bitfall/assets/art"

func (s *Scene) rehearse() {}

func (s *Scene) rehearseFigures(string, art.Ink) {}
