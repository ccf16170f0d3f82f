package config

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/input"
	"bitfall/config/lenient"
)

func controlsTable(c *input.Settings) table {
	t := table{path: "controls", help: "The panel, and the controls that belong to no player.", keys: []key{
		{"dead_zone", whole(&c.DeadZone, 5, 95), "How far an axis must move to count, in percent of its travel."},
		{"opposites", choice(&c.Opposites, "setting", input.Newest.String(), input.Neutral.String()),
			"What left and right mean when both are held."},
		{"stick", choice(&c.Stick, "kind of stick", input.EightWay.String(), input.FourWay.String()),
			"Whether a diagonal moves both ways, or keeps to the first."},
		{"rumble", toggle(&c.Rumble), "Shakes a pad on clears and at the top."},
		{"wizard_by_hold", toggle(&c.WizardByHold),
			"Whether 5 seconds on a button of a new joystick opens the set-up wizard."},
		{"coin_debounce_ms", scaled(&c.CoinDebounce, time.Millisecond, 0, 500), "The shortest gap between two coin pulses."},
		{"coin_stuck_seconds", scaled(&c.CoinStuck, time.Second, 0, 600),
			"Report a coin switch that is closed for this long. 0 never does."},
	}}
	t.keys = append(t.keys, actionKeys(&c.Cabinet, input.CabinetActions())...)
	for seat := range c.Players {
		player := &c.Players[seat]
		pinned := key{"device", device(&player.Device), "The only joystick that may take this seat."}
		t.tables = append(t.tables, table{
			path: fmt.Sprintf("controls.player%d", seat+1),
			help: fmt.Sprintf("Player %d's controls.", seat+1),
			keys: slices.Concat([]key{pinned}, actionKeys(&player.Bindings, input.PlayerActions()), markingKeys(player)),
		})
	}
	return t
}

func actionKeys(bound *input.Bindings, actions []input.Action) []key {
	help := map[input.Action]string{
		input.Left: "Moves left.", input.Right: "Moves right.", input.Down: "Soft drop.", input.Up: "Moves up in menus.",
		input.CCW: "Turns counter-clockwise.", input.CW: "Turns clockwise.",
		input.Drop: "Hard drop.", input.Hold: "Holds the piece.",
		input.Start: "Starts a game.", input.Coin: "The coin switch.", input.Pause: "Pauses.",
		input.Exit:     "Ends the program when held, if that is allowed.",
		input.Operator: "Opens the operator menu.", input.Service: "Gives a credit without a coin.",
	}
	return mapped(actions, func(a input.Action) key { return key{a.String(), bindings(&bound[a]), help[a]} })
}

func bindings(target *[]input.Binding) field {
	const allowed = "a list of controls"
	one := func(n *lenient.Node) (input.Binding, problems) {
		text, bad := oneLine(n, allowed)
		if bad != nil {
			return input.Binding{}, bad
		}
		binding, err := input.ParseBinding(lenient.Excerpt(text, 200))
		return binding, refuseWith(n, err)
	}
	return field{
		read: store(target, func(n *lenient.Node) ([]input.Binding, problems) {
			if n.Kind == lenient.Scalar && n.Text == "" {
				return nil, nil
			}
			// A comma may be a key, or part of a joystick's name, so it is only a second choice that it divides a list.
			bound, bad := each(n.Elements(), one)
			if words := n.Words(); bad != nil && len(words) > 1 {
				return each(words, one)
			}
			return bound, bad
		}),
		literal: func() string { return listLiteral(mapped(*target, input.Binding.String), lenient.Quote) },
		allowed: allowed,
		shape:   schema{Type: "array", Items: &schema{Type: "string"}},
	}
}

func device(target *input.DeviceName) field {
	const allowed = `a USB id, "port ..." or part of a joystick's name, or "" for any`
	return field{
		read: store(target, func(n *lenient.Node) (input.DeviceName, problems) {
			text, bad := oneLine(n, allowed)
			if bad != nil {
				return input.DeviceName{}, bad
			}
			name, err := input.ParseDeviceName(text)
			return name, refuseWith(n, err)
		}),
		literal: func() string { return lenient.Quote(target.String()) },
		allowed: allowed,
		shape:   schema{Type: "string"},
	}
}

// refuseWith reports an error of package input, which gives the fix after the cause.
func refuseWith(n *lenient.Node, err error) problems {
	if err == nil {
		return nil
	}
	cause, fix, _ := strings.Cut(err.Error(), ": ")
	return refuse(n, cause, fix)
}

// checkControls refuses a panel that a player cannot play on.
func checkControls(s *arcade.Settings, controls *lenient.Node) (bad problems) {
	panel := s.Controls
	for seat := range s.Cabinet.Players {
		for action, lacks := panel.Lacks(seat); lacks; action, lacks = panel.Lacks(seat) {
			panel.Players[seat].Bindings[action] = make([]input.Binding, 1) // a stand-in, to find the next that is lacking
			name := fmt.Sprintf("player%d", seat+1)
			problem := lenient.Problem{
				Key:   fmt.Sprintf("controls.%s.%s", name, action),
				Cause: fmt.Sprintf("player %d is left without a control for %s", seat+1, strings.ToLower(action.Title())),
				Fix:   "bind one, or remove this line to take the default",
			}
			if n := controls.Get(name).Get(action.String()); n != nil {
				problem.Line = n.Line
			}
			bad = append(bad, problem)
		}
	}
	return bad
}

// coinNotes says what is wrong with the coin switches of a cabinet that takes money.
func coinNotes(s *arcade.Settings) (notes []string) {
	if s.Coins.FreePlay {
		return nil
	}
	var switches []input.Binding
	for _, player := range s.Controls.Players {
		switches = append(switches, player.Bindings[input.Coin]...)
	}
	if len(switches) == 0 {
		return []string{"play is paid, but no control takes a coin; set coin under [controls.player1]"}
	}
	for seat, player := range s.Controls.Players[:s.Cabinet.Players] {
		for _, action := range input.PlayerActions() {
			for _, binding := range player.Bindings[action] {
				if action != input.Coin && slices.Contains(player.Bindings[input.Coin], binding) {
					notes = append(notes, fmt.Sprintf(
						"%q is both %s and coin for player %d, so each press gives a coin; bind one of them elsewhere",
						binding, action, seat+1))
				}
			}
		}
	}
	return notes
}

// MenuWarning says that no joystick can open the operator menu, and how to mend that. It is "" if one can.
func (c *Config) MenuWarning() string {
	cabinet, controls := c.Settings.Cabinet, c.Settings.Controls
	onJoystick := func(list []input.Binding) bool {
		return slices.ContainsFunc(list, func(b input.Binding) bool { return !b.IsKey() })
	}
	hasChord := slices.ContainsFunc(controls.Players[:], func(p input.Player) bool {
		return onJoystick(p.Bindings[input.Down]) && onJoystick(p.Bindings[input.CCW]) && onJoystick(p.Bindings[input.CW])
	})
	locked := !cabinet.AllowExit && cabinet.PIN == ""
	switches := controls.Cabinet[input.Operator]
	hasSticks := slices.ContainsFunc(controls.Players[:], func(p input.Player) bool {
		return onJoystick(p.Bindings[input.Left])
	})
	fix := `bind a joystick's button as operator under [controls], such as "button 11"`
	switch {
	case onJoystick(switches), cabinet.OperatorChord && !locked && (hasChord || !hasSticks):
		return ""
	case hasChord && cabinet.OperatorChord:
		fix = "set a pin under [cabinet], so that holding down and both turns for 3 seconds asks for it, or " + fix
	case hasChord && !locked:
		fix = "set operator_chord = true under [cabinet], or " + fix
	}
	if len(switches) == 0 {
		return "no joystick or key is bound to open the operator menu, so there is no way in; " + fix
	}
	if !hasSticks {
		return ""
	}
	return fmt.Sprintf("only a keyboard opens the operator menu (%s), so a cabinet with only USB joysticks "+
		"has no way in; %s", switches[0], fix)
}
