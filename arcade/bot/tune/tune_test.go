package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitfall/arcade/bot/internal/plan"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestCommittedWeightsAreAsTheTunerWritesThem(t *testing.T) {
	for _, d := range drills() {
		name := "weights_" + d.name + ".go"
		path := filepath.Join(t.TempDir(), name)
		if err := save(path, d.name, vectorOf(d.style.Weights())); err != nil {
			t.Fatal(err)
		}
		if read(t, path) != read(t, filepath.Join("../internal/plan", name)) {
			t.Errorf("%s differs from what the tuner would write", name)
		}
	}
}

func TestDrillsTellGoodWeightsFromPoor(t *testing.T) {
	for _, d := range drills() {
		g := newGame(&d)
		if tuned, poor := g.average(d.style.Weights(), 1, 3), g.average(plan.Weights{Peak: -1}, 1, 3); tuned <= poor {
			t.Errorf("%s scores %.0f, and only keeping low %.0f", d.name, tuned, poor)
		}
	}
}

func TestEvolutionImprovesPoorWeights(t *testing.T) {
	d := slider()
	start := plan.Weights{Roofs: -250, Step1: -5, Peak: -5}
	e := evolution{options: options{generations: 8, pairs: 12, games: 1, spread: 1}, drill: &d, mean: vectorOf(start)}
	for generation := range e.generations {
		e.step(generation)
	}
	g := newGame(&d)
	if before, after := g.average(start, 1, 20), g.average(e.mean.weights(), 1, 20); after <= before {
		t.Errorf("fitness went from %.0f to %.0f", before, after)
	}
}

func TestRunRepeats(t *testing.T) {
	var written [2]string
	for i := range written {
		o := options{style: "racer", dir: t.TempDir(), generations: 1, pairs: 2, games: 1, spread: 0.2, seed: 3}
		if err := run(o, io.Discard); err != nil {
			t.Fatal(err)
		}
		written[i] = read(t, filepath.Join(o.dir, "weights_racer.go"))
	}
	if written[0] != written[1] || written[0] == read(t, "../internal/plan/weights_racer.go") {
		t.Errorf("two runs wrote:\n%s\n%s", written[0], written[1])
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, o := range map[string]options{
		`"racing"`: {style: "racing"}, "-pairs": {style: "racer", generations: 1, games: 1, spread: 1},
	} {
		if err := run(o, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a mention of %s", err, want)
		}
	}
}
