// Bitfall-hub serves a venue of Bitfall cabinets: one scoreboard, players' phones, and every cabinet's books.
//
// This file hands the version to the commands in internal/cli, and exits.
package main

import (
	"os"

	"bitfall/arcade/hub/internal/cli"
)

// version is set by the linker.
var version string

func main() { os.Exit(cli.Run(os.Args[1:], version)) }
