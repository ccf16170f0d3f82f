// Bitfall is a falling-block game that runs an arcade cabinet.
//
// This file parses the command line, wires the parts together and exits.
package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/bot/trial"
	"bitfall/arcade/devices"
	"bitfall/arcade/doctor"
	"bitfall/arcade/engine"
	"bitfall/arcade/host"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
	"bitfall/arcade/showcase"
	"bitfall/arcade/sim"
	"bitfall/arcade/store"
	"bitfall/audio"
	"bitfall/config"
	"bitfall/render"
	"bitfall/render/plot"
)

//go:embed cabinet.toml
var defaults []byte

// version is set by the linker.
var version string

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	a := &app{source: config.Source{Defaults: defaults}, out: os.Stdout, log: slog.New(slog.NewTextHandler(os.Stderr, nil))}
	root, parsed := a.commands(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		parsed = err == nil
		return err
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if !errors.As(err, new(reported)) {
		fmt.Fprintln(os.Stderr, "bitfall:", err)
	}
	if !parsed {
		fmt.Fprintf(os.Stderr, "Usage: %s\nRun '%s --help' for more.\n", cmd.UseLine(), cmd.CommandPath())
	}
	if !parsed || errors.As(err, new(*config.Error)) || errors.As(err, new(usageError)) ||
		errors.Is(err, sim.ErrScript) || errors.Is(err, trial.ErrGames) || errors.Is(err, showcase.ErrScene) {
		return exitUsage
	}
	return exitFailure
}

// usageError is a flag or argument that parsed, but makes no sense.
type usageError struct{ error }

// reported is an error that has been printed already.
type reported struct{ error }

func (r reported) Unwrap() error { return r.error }

// app is what every command shares.
type app struct {
	source config.Source
	out    io.Writer
	log    *slog.Logger
}

func (a *app) commands() *cobra.Command {
	root := a.cabinetCommand()
	root.Version, root.SilenceUsage, root.SilenceErrors = host.Version(version), true, true
	flags := root.PersistentFlags()
	flags.StringVar(&a.source.File, "config", "", "read settings from `FILE` (default: ./cabinet.toml, the user's, /etc/bitfall's, the built-in)")
	flags.StringVar(&a.source.DataDir, "data-dir", store.DefaultDir(), "keep credits, scores and menu settings in `DIR`")
	root.AddCommand(a.initCommand(), a.checkCommand(), a.schemaCommand(), a.curveCommand(), a.auditCommand(), a.replayCommand(),
		a.doctorCommand(), a.screenshotCommand(), a.themeCommand(), a.simCommand(), a.botCommand(), a.perftCommand())
	return root
}

// command makes a command whose work needs only its arguments.
func command(use, short string, args cobra.PositionalArgs, work func(args []string) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: args, RunE: func(_ *cobra.Command, args []string) error { return work(args) }}
}

// configured is command for work that needs the config.
func (a *app) configured(use, short string, args cobra.PositionalArgs, work func(c *config.Config, args []string) error) *cobra.Command {
	return command(use, short, args, func(args []string) error {
		c, err := config.Load(a.source)
		if err != nil {
			return err
		}
		return work(c, args)
	})
}

// stage is how a cabinet is to be shown.
type stage struct {
	windowed bool
	events   string
	// configDir and dataDir are where joystick mappings are read and seats remembered.
	configDir, dataDir string
	// begin may put the cabinet on another screen than attract.
	begin func(*arcade.Cabinet)
}

func (a *app) cabinetCommand() *cobra.Command {
	var s stage
	var seed uint64
	var cmd *cobra.Command
	cmd = command("bitfall", "A falling-block game that runs an arcade cabinet", nil, func([]string) error {
		if !cmd.Flags().Changed("seed") {
			seed = rand.Uint64()
		}
		return a.runCabinet(s, seed)
	})
	cmd.Flags().BoolVar(&s.windowed, "windowed", false, "run in a resizable window")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "deal the pieces that seed `N` gives (default: random)")
	cmd.Flags().StringVar(&s.events, "events", "", "append events as JSON lines to `FILE`, which may be a named pipe")
	return cmd
}

func (a *app) runCabinet(s stage, seed uint64) error {
	ctx, stop := stopSignals()
	defer stop()
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)

	books, err := store.Open(a.source.DataDir, time.Now, a.log)
	if err != nil {
		return a.refuse(ctx, s, err, errors.Is(err, store.ErrNewer))
	}
	defer func() {
		if err := books.Close(); err != nil {
			a.log.Error("the latest changes were not saved", "error", err)
		}
	}()
	keeper, first, err := config.Keep(a.source, a.log)
	if err != nil {
		return a.refuse(ctx, s, err, true)
	}
	defer keeper.Close()
	go func() {
		for range hangups {
			keeper.Reload()
		}
	}()

	s.configDir, s.dataDir = keeper.Dir(), a.source.DataDir
	s.begin = func(c *arcade.Cabinet) { c.Update(first) }
	return a.perform(ctx, s, arcade.Parts{
		Settings: first.Settings, Ledger: books.Ledger(), Keeper: keeper, Seed: seed, StorageFault: books.Warning,
	})
}

func stopSignals() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
}

// refuse reports why the cabinet cannot start, on screen too for the operator who has no terminal.
func (a *app) refuse(ctx context.Context, s stage, cause error, onScreen bool) error {
	builtIn, err := config.Parse(defaults, nil, "")
	if err != nil || !onScreen {
		return cause
	}
	fmt.Fprintln(os.Stderr, "bitfall:", cause)
	lines := []string{cause.Error()}
	// The whole error quotes the file, and anyone can read the screen: the line might hold the PIN.
	if bad, ok := errors.AsType[*config.Error](cause); ok {
		lines = bad.Brief()
	}
	s.events, s.begin = "", func(c *arcade.Cabinet) { c.ShowFault(lines...) }
	// With no display, standard error has said it all.
	quiet := app{log: slog.New(slog.DiscardHandler)}
	_ = quiet.perform(ctx, s, arcade.Parts{Settings: builtIn.Settings, Ledger: ledger.New(time.Now)})
	return reported{cause}
}

// perform opens the display, the sound and the controls, and runs a cabinet on them until it is done.
func (a *app) perform(ctx context.Context, s stage, parts arcade.Parts) error {
	service := host.NewService(a.log)
	defer service.Close()
	machine := arcade.Machine{Clock: host.NewClock(), Observers: []arcade.Observer{service}}
	if s.events != "" {
		events, err := host.OpenEventLog(s.events, a.log)
		if err != nil {
			return err
		}
		defer events.Close()
		machine.Observers = append(machine.Observers, events)
	}

	var window *render.Window
	err := service.AwaitMonitor(ctx, func() (err error) {
		window, err = render.Open(parts.Settings.Display, s.windowed, a.log)
		return err
	})
	if errors.Is(err, context.Canceled) {
		return nil
	} else if err != nil {
		return err
	}
	defer window.Close()
	mixer := audio.Open(parts.Settings, a.log)
	defer mixer.Close()

	var cabinet *arcade.Cabinet
	hub, err := devices.Open(devices.Options{ConfigDir: s.configDir, DataDir: s.dataDir, Log: a.log, OnEvent: func(event sdl.Event) {
		if event.GetType() == sdl.QUIT {
			cabinet.RequestExit()
		}
		window.HandleEvent(event)
		mixer.HandleEvent(event)
	}})
	if err != nil {
		return err
	}
	defer hub.Close()

	parts.Log, parts.ControlsFault = a.log, hub.Warning
	parts.Health = append(parts.Health, window.Warnings, mixer.Warnings)
	cabinet = arcade.New(parts)
	s.begin(cabinet)
	machine.Devices, machine.Display, machine.Observers = hub, window, append(machine.Observers, mixer)
	return arcade.NewLoop(cabinet, machine).Run(ctx)
}

func (a *app) initCommand() *cobra.Command {
	var preset string
	cmd := command("init [FILE]", "Write a commented config; never overwrites", cobra.MaximumNArgs(1), func(args []string) error {
		path := cmp.Or(strings.Join(args, ""), a.source.File, config.FileName)
		if err := config.Init(path, defaults, preset); err != nil {
			return err
		}
		fmt.Fprintf(a.out, "Wrote %s. Edit it, then run 'bitfall check'.\n", path)
		if preset == "" {
			fmt.Fprintf(a.out, "For a ready set-up, use --preset with one of: %s.\n", strings.Join(config.Presets(), ", "))
		}
		return nil
	})
	cmd.Flags().StringVar(&preset, "preset", "", "start from a ready config, by `NAME`: "+strings.Join(config.Presets(), ", "))
	return cmd
}

func (a *app) checkCommand() *cobra.Command {
	var asJSON bool
	cmd := a.configured("check", "Validate the config, and show where each value comes from", cobra.NoArgs, func(c *config.Config, _ []string) error {
		if asJSON {
			return c.WriteJSON(a.out)
		}
		return c.WriteReport(a.out)
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the values in effect as JSON")
	return cmd
}

func (a *app) schemaCommand() *cobra.Command {
	return command("schema", "Print a JSON Schema of the config, for editors", cobra.NoArgs, func([]string) error {
		return config.WriteSchema(a.out, defaults)
	})
}

func (a *app) curveCommand() *cobra.Command {
	var asJSON bool
	var picture string
	cmd := a.configured("curve NAME...", "Show gravity curves", cobra.ArbitraryArgs, func(c *config.Config, names []string) error {
		curves, err := c.Curves(names...)
		if err != nil {
			return err
		}
		if picture != "" {
			if err := writeFile(picture, func(w io.Writer) error { return plot.WritePNG(w, curves) }); err != nil {
				return err
			}
		}
		switch {
		case asJSON:
			return plot.WriteJSON(a.out, curves)
		case picture == "":
			return plot.WriteText(a.out, curves)
		}
		return nil
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one row per level as JSON")
	cmd.Flags().StringVar(&picture, "png", "", "plot the curves to `FILE`")
	return cmd
}

// writeFile touches the file only once its whole content is known.
func writeFile(path string, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	if err := os.WriteFile(path, content.Bytes(), 0o666); err != nil {
		return fmt.Errorf("%w; name a file in a folder that you may write to", err)
	}
	return nil
}

func (a *app) auditCommand() *cobra.Command {
	var asJSON, asCSV bool
	var id int64
	var out string
	var cmd *cobra.Command
	cmd = command("audit", "Print the books and the scores, or export a replay", cobra.NoArgs, func([]string) error {
		format := store.Text
		if asJSON {
			format = store.JSON
		} else if asCSV {
			format = store.CSV
		}
		write := func(w io.Writer) error { return store.Audit(w, a.source.DataDir, format, time.Now()) }
		if cmd.Flags().Changed("replay") {
			write = func(w io.Writer) error { return store.ExportReplay(w, a.source.DataDir, ledger.ID(id)) }
			out = cmp.Or(out, fmt.Sprintf("game-%d.replay", id))
		}
		if out == "" {
			return write(a.out)
		}
		if store.Owns(a.source.DataDir, out) {
			return usageError{fmt.Errorf("%s is in the cabinet's data folder, and is not overwritten; choose another name", out)}
		}
		if err := writeFile(out, write); err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "Wrote %s.\n", out)
		return nil
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV, for a spreadsheet")
	cmd.Flags().Int64Var(&id, "replay", 0, "export the replay of the game with this `ID`")
	cmd.Flags().StringVar(&out, "out", "", "write to `FILE` (default: standard output, or game-ID.replay)")
	cmd.MarkFlagsMutuallyExclusive("json", "csv", "replay")
	return cmd
}

func (a *app) replayCommand() *cobra.Command {
	var s stage
	var verify bool
	cmd := command("replay FILE", "Show a replay, or check it", cobra.ExactArgs(1), func(args []string) error {
		file, err := os.Open(args[0])
		if err != nil {
			return fmt.Errorf("%w; 'bitfall audit --replay ID' exports a stored game", err)
		}
		recorded, err := replay.Decode(file)
		if err = errors.Join(err, file.Close()); err == nil && verify {
			err = recorded.Verify()
		}
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		if verify {
			fmt.Fprintf(a.out, "%s: all %d ticks of this %s game match\n", args[0], recorded.Length(), recorded.Info.Mode)
			return nil
		}
		c, err := config.Load(a.source)
		if err != nil {
			return err
		}
		ctx, stop := stopSignals()
		defer stop()
		s.configDir, s.begin = filepath.Dir(c.Path), func(c *arcade.Cabinet) { c.ShowReplay(recorded) }
		return a.perform(ctx, s, arcade.Parts{Settings: c.Settings, Ledger: ledger.New(time.Now)})
	})
	cmd.Flags().BoolVar(&verify, "verify", false, "play it without a display, and name the first tick that differs")
	cmd.Flags().BoolVar(&s.windowed, "windowed", false, "show it in a resizable window")
	return cmd
}

func (a *app) doctorCommand() *cobra.Command {
	return command("doctor", "Report what this machine offers, and what is wrong with it", cobra.NoArgs, func([]string) error {
		c, configErr := config.Load(a.source)
		if configErr != nil {
			var err error
			if c, err = config.Parse(defaults, nil, ""); err != nil {
				return err
			}
		}
		picture, videoErr := render.Probe(c.Settings.Display)
		video := doctor.Video{
			Driver: picture.Driver, Renderer: picture.Renderer, Accelerated: picture.Accelerated,
			Monitor: c.Settings.Display.Monitor, Err: videoErr, Warnings: picture.Warnings,
		}
		for _, monitor := range picture.Displays {
			video.Displays = append(video.Displays, doctor.Display(monitor))
		}
		pads, padErr := devices.Survey(devices.Options{ConfigDir: filepath.Dir(c.Path), DataDir: a.source.DataDir}, c.Settings.Controls)
		return doctor.Run(a.out, doctor.Findings{
			Version: host.Version(version), Video: video, Audio: doctor.Audio(audio.Probe(c.Settings)),
			Controllers: doctor.Controllers{Joysticks: pads.Joysticks, Err: padErr},
			Config:      doctor.Config{Path: c.Path, Err: configErr}, DataDir: a.source.DataDir,
		})
	})
}

func (a *app) screenshotCommand() *cobra.Command {
	var request showcase.Request
	var mode, size, out string
	cmd := a.configured("screenshot", "Draw a screen to a PNG file, without a display", cobra.NoArgs, func(c *config.Config, _ []string) (err error) {
		var width, height int
		_, err = fmt.Sscanf(strings.ToLower(size)+"\n", "%dx%d\n", &width, &height)
		if err != nil || min(width, height) < render.MinSide || max(width, height) > render.MaxSide {
			return usageError{fmt.Errorf("--size is %q; write it as 1920x1080, with sides from %d to %d", size, render.MinSide, render.MaxSide)}
		}
		if request.Settings = c.Settings; mode != "" {
			if request.Mode, err = c.Mode(mode); err != nil {
				return err
			}
		}
		return writeFile(out, func(w io.Writer) error { return render.Screenshot(w, request, width, height, a.log) })
	})
	cmd.Flags().StringVar(&request.Scene, "screen", "play", "the screen's `NAME`: "+strings.Join(showcase.Scenes(), ", "))
	cmd.Flags().StringVar(&size, "size", "1920x1080", "the picture's size, as `WxH`")
	cmd.Flags().StringVar(&out, "out", "screenshot.png", "write the picture to `FILE`")
	cmd.Flags().StringVar(&mode, "mode", "", "the `MODE` on show (default: the first on the menu)")
	cmd.Flags().Uint64Var(&request.Seed, "seed", 1, "show the game that seed `N` gives")
	return cmd
}

func (a *app) themeCommand() *cobra.Command {
	short := "Export a built-in theme (" + strings.Join(arcade.BuiltInThemes(), ", ") + ") as the start of your own"
	return command("theme NAME DIR", short, cobra.ExactArgs(2), func(args []string) error {
		name, dir := strings.ToLower(args[0]), args[1]
		if !slices.Contains(arcade.BuiltInThemes(), name) {
			return usageError{fmt.Errorf("there is no built-in theme %q; choose one of %s", args[0], strings.Join(arcade.BuiltInThemes(), ", "))}
		}
		if err := render.ExportTheme(name, dir); err != nil {
			return err
		}
		if err := audio.Export(dir); err != nil {
			return err
		}
		fmt.Fprintf(a.out, "Wrote %s. To use it, set theme = %q under [display].\n", dir, dir)
		return nil
	})
}

// gameFlags choose a game for sim and bot.
type gameFlags struct {
	cmd   *cobra.Command
	mode  string
	level int
	seed  uint64
}

func (g *gameFlags) addTo(cmd *cobra.Command) {
	g.cmd = cmd
	cmd.Flags().StringVar(&g.mode, "mode", "", "the `MODE` to play (default: the first on the menu)")
	cmd.Flags().IntVar(&g.level, "level", 0, "start at level `N` (default: the mode's)")
	cmd.Flags().Uint64Var(&g.seed, "seed", 1, "deal the pieces that seed `N` gives")
}

func (g *gameFlags) resolve(c *config.Config) (*arcade.Mode, error) {
	mode, err := c.Mode(cmp.Or(g.mode, c.Settings.Cabinet.Modes[0]))
	switch {
	case err != nil:
	case !g.cmd.Flags().Changed("level"):
		g.level = mode.StartLevel
	case g.level < 0 || g.level > engine.MaxLevel:
		err = usageError{fmt.Errorf("--level is %d; choose one from 0 to %d", g.level, engine.MaxLevel)}
	}
	return mode, err
}

const (
	queueHelp = "the first pieces, as `LETTERS` such as TISZ"
	boardHelp = "the first `ROWS`, as # and . joined by /, top row first"
)

func (a *app) simCommand() *cobra.Command {
	var game gameFlags
	var script sim.Script
	cmd := a.configured("sim", "Play scripted buttons without a display, and print JSON", cobra.NoArgs, func(c *config.Config, _ []string) error {
		mode, err := game.resolve(c)
		if err != nil {
			return err
		}
		script.Seed, script.Level = game.seed, game.level
		return sim.Run(a.out, &mode.Rules, script)
	})
	game.addTo(cmd)
	cmd.Flags().StringVar(&script.Inputs, "inputs", "", "the buttons of each tick, as `TEXT` such as 'left*20 wait cw+down drop'")
	cmd.Flags().StringVar(&script.Queue, "queue", "", queueHelp)
	cmd.Flags().StringVar(&script.Board, "board", "", boardHelp)
	return cmd
}

func (a *app) botCommand() *cobra.Command {
	var game gameFlags
	var games int
	var asJSON bool
	cmd := a.configured("bot", "Have the top-skill bot play, and report how it did", cobra.NoArgs, func(c *config.Config, _ []string) error {
		mode, err := game.resolve(c)
		if err != nil {
			return err
		}
		plan := trial.Plan{Mode: mode.Name, Rules: mode.Rules, Level: game.level, Games: games, Seed: game.seed}
		report, err := trial.Run(context.Background(), plan, os.Stderr)
		switch {
		case err != nil:
			return err
		case asJSON:
			return report.WriteJSON(a.out)
		default:
			return report.WriteSummary(a.out)
		}
	})
	game.addTo(cmd)
	cmd.Flags().IntVar(&games, "games", 1, "play `N` games, with consecutive seeds")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each game")
	return cmd
}

func (a *app) perftCommand() *cobra.Command {
	var letters, rows string
	cmd := command("perft", "Count the ways to place some pieces under Modern rules", cobra.NoArgs, func([]string) error {
		queue, queueErr := engine.ParseKinds(letters)
		board, boardErr := engine.ParseRows(rows)
		if err := errors.Join(queueErr, boardErr); err != nil {
			return usageError{err}
		}
		if len(queue) == 0 {
			return usageError{errors.New("name the pieces to place, as in --queue TISZ")}
		}
		began := time.Now()
		leaves := bot.Perft(board, queue)
		took := time.Since(began).Seconds()
		fmt.Fprintf(a.out, "%d sequences in %.3f s, %.1f million a second\n", leaves, took, float64(leaves)/took/1e6)
		return nil
	})
	cmd.Flags().StringVar(&letters, "queue", "", queueHelp)
	cmd.Flags().StringVar(&rows, "board", "", boardHelp)
	return cmd
}
