package model

import "bitfall/arcade/text"

// BannerKind says what the large text over a well means.
type BannerKind uint8

// The banners.
const (
	NoBanner BannerKind = iota
	// BannerOne, BannerTwo and BannerThree are the countdown.
	BannerOne
	BannerTwo
	BannerThree
	BannerGo
	BannerReady
	BannerGameOver
	BannerTimeUp
	BannerComplete
	BannerDraw
	BannerWin
	BannerLose
	BannerChallenger
	// BannerKinds is how many kinds there are.
	BannerKinds
)

// In is the banner's wording.
func (k BannerKind) In(l *text.Language) string {
	return l.Say([BannerKinds]text.ID{
		BannerOne: "banner.one", BannerTwo: "banner.two", BannerThree: "banner.three", BannerGo: "banner.go",
		BannerReady: "banner.ready", BannerGameOver: "banner.game_over", BannerTimeUp: "banner.time_up",
		BannerComplete: "banner.complete", BannerDraw: "banner.draw", BannerWin: "banner.win",
		BannerLose: "banner.lose", BannerChallenger: "banner.challenger",
	}[k])
}

// Counts reports whether the banner is part of the count into play, and so must hide little of the well.
func (k BannerKind) Counts() bool { return BannerOne <= k && k <= BannerGo }

// SetBanner gives a station a banner, in its own language.
func SetBanner(s *Station, kind BannerKind) { s.BannerKind, s.Banner = kind, kind.In(s.Language) }
