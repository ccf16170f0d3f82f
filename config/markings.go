package config

import "bitfall/arcade/input"

// maxControlName keeps a name within the card that stands in a well.
const maxControlName = 20

// markingKeys binds what the operator calls one player's controls.
func markingKeys(player *input.Player) []key {
	var colors []string
	for color := range input.Colors {
		colors = append(colors, color.String())
	}
	keys := []key{{"stick_name", prose(&player.StickName, maxControlName),
		`What players are told to call the four directions, such as "stick".`}}
	for _, action := range input.PlayButtons() {
		marking, name := &player.Markings[action], action.String()
		keys = append(keys,
			key{name + "_color", choice(&marking.Color, "color", colors...),
				"The color of the " + name + " button, by which players are told to find it."},
			key{name + "_name", prose(&marking.Name, maxControlName), "What is written on it, in place of its color."})
	}
	return keys
}
