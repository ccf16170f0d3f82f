// Bitfall is a falling-block game that runs an arcade cabinet.
//
// This file hands the built-in config and the version to the commands in arcade/cli, and exits.
package main

import (
	_ "embed"
	"os"

	"bitfall/arcade/cli"
)

//go:embed cabinet.toml
var defaults []byte

// version is set by the linker.
var version string

func main() { os.Exit(cli.Run(os.Args[1:], defaults, version)) }
