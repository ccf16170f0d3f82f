package showcase

import (
	"bitfall/arcade"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/qr"
	"bitfall/arcade/internal/signin"
)

// samplePages is as long as the address of a hub on IPv4 can be, in a range that is kept for examples.
const samplePages = "http://198.51.100.200:8080"

// phoneScenes are those of a cabinet that has joined a venue.
func phoneScenes() []scene {
	joined := func(act func(*visitor), player string) func(*visitor) {
		return func(v *visitor) {
			v.phones.joined, v.phones.player = true, player
			act(v)
		}
	}
	return []scene{
		{"signin", arcade.ScreenSelect, false, nil, joined((*visitor).browse, "")},
		{"signintogether", arcade.ScreenSelect, false, twoSeats, joined((*visitor).chooseWithOneScanning, "")},
		{"signedin", arcade.ScreenSelect, false, twoSeats, joined((*visitor).chooseTogether, "Player One")},
		{"gamecode", arcade.ScreenGameOver, false, nil, joined((*visitor).lose, "Player One")},
		{"gamecodes", arcade.ScreenGameOver, true, twoSeats, joined((*visitor).forfeit, "")},
		{battleScene + "signin", arcade.ScreenPlay, true, twoSeats, joined((*visitor).browseBesideBattle, "")},
	}
}

func (v *visitor) chooseWithOneScanning() {
	v.phones.awaited[model.RightSeat] = true
	v.chooseTogether()
}

func (v *visitor) browseBesideBattle() {
	v.meetOpponent()
	v.wait(5 * second)
	v.sitDown(1)
	v.wait(3 * second)
}

// samplePhones answers at once, so that a scene is the same each time. Its player signs in at the left seat.
type samplePhones struct {
	joined  bool
	player  string
	awaited [model.Seats]bool
	news    [model.Seats]signin.News
}

func (p *samplePhones) News(seat model.Seat) *signin.News { return &p.news[seat] }

func (p *samplePhones) Report(seat model.Seat, sitting signin.Sitting) bool {
	if !p.joined {
		return true
	}
	news := &p.news[seat]
	if news.Sitting != sitting.Number {
		*news = signin.News{Sitting: sitting.Number, Awaited: p.awaited[seat]}
		news.Code, _ = qr.Link(samplePages, "/S/SAMPLECODE1"+string(rune('1'+seat))) // a short text always fits
		if p.player != "" && seat == model.LeftSeat {
			news.Player = &signin.Player{ID: "SAMPLE", Name: p.player, Initials: "PLA"}
		}
	}
	if sitting.Results != news.Game && sitting.Results != 0 {
		news.Game = sitting.Results
		news.GameCode, _ = qr.Link(samplePages, "/G/SAMPLEGAME1234") // as above
	}
	return true
}
