package console

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"bitfall/arcade/text"
)

const scrapeTimeout, scrapesAtOnce = 10 * time.Second, 4

func (c *Console) metrics() http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector{c}, collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: scrapesAtOnce})
}

// collector reads the hub at each scrape, so every hub of a venue gives the same figures, also after a restart.
type collector struct{ *Console }

// Describe implements prometheus.Collector. It sends nothing, which leaves the collector unchecked.
func (collector) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector.
func (c collector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	for _, collect := range []func(context.Context, samples) error{c.collectHub, c.collectCabinets} {
		if err := collect(ctx, out); err != nil {
			out <- prometheus.NewInvalidMetric(prometheus.NewInvalidDesc(err), err)
		}
	}
}

type samples chan<- prometheus.Metric

func (s samples) add(kind prometheus.ValueType, name, help string, value float64, labels prometheus.Labels) {
	desc := prometheus.NewDesc("bitfall_"+name, help, nil, labels)
	metric, err := prometheus.NewConstMetric(desc, kind, value)
	if err != nil {
		metric = prometheus.NewInvalidMetric(desc, err)
	}
	s <- metric
}

func (s samples) gauge(name, help string, value int64, labels prometheus.Labels) {
	s.add(prometheus.GaugeValue, name, help, float64(value), labels)
}

func (s samples) counter(name, help string, value float64, labels prometheus.Labels) {
	s.add(prometheus.CounterValue, name+"_total", help, value, labels)
}

func (c collector) collectHub(ctx context.Context, s samples) error {
	applied, _ := c.house.View.Position()
	s.gauge("hub_ready", "1 while the database follows the stream.", int64(count(c.house.Ready())), nil)
	s.counter("hub_entries", "Entries of the stream that this hub has applied.", float64(applied), nil)
	s.gauge("join_requests", "Cabinets that wait for approval.", int64(len(c.parts.Joining.Requests())), nil)
	games, err := c.parts.Games.Counts(ctx)
	if err != nil {
		return err
	}
	s.counter("games_received", "Finished games that have arrived.", float64(games.All), nil)
	s.gauge("games_ranked", "Games in the tables.", int64(games.Ranked), nil)
	s.gauge("games_waiting", "Games whose replay has yet to be played through.", int64(games.Waiting), nil)
	s.gauge("games_refused", "Games whose replay did not bear them out.", int64(games.Refused), nil)
	return nil
}

// collectCabinets labels by id, so that a series outlasts a change of name.
func (c collector) collectCabinets(ctx context.Context, s samples) error {
	all, err := c.inspect(ctx, text.English())
	for _, one := range all.members() {
		id := string(one.ID)
		of := prometheus.Labels{"cabinet": id}
		s.gauge("cabinet_info", "A cabinet's name and release.", 1, prometheus.Labels{
			"cabinet": id, "name": one.Name, "version": one.Version, "simulated": strconv.FormatBool(one.Simulated),
		})
		s.gauge("cabinet_online", "1 while a cabinet is connected.", int64(count(one.Online)), of)
		s.gauge("cabinet_warnings", "Warnings on the operator's page.", int64(len(one.Troubles)), of)
		s.gauge("cabinet_clock_offset_seconds", "How far ahead a wrong clock is.", one.ClockOff, of)
		if !one.LastSeen.IsZero() {
			s.gauge("cabinet_last_seen_timestamp_seconds", "When it was last connected.", one.LastSeen.Unix(), of)
		}
		s.counter("cabinet_coins", "Coins taken.", float64(one.Lifetime.Coins), of)
		s.counter("cabinet_games", "Games started.", float64(one.Lifetime.Games), of)
		s.counter("cabinet_service_credits", "Credits given without a coin.", float64(one.Lifetime.ServiceCredits), of)
		for _, taken := range one.Lifetime.Money {
			decimals, _ := text.Decimals(taken.Currency)
			s.counter("cabinet_money", "Money taken, in whole units of its currency.",
				float64(taken.Amount)/math.Pow10(decimals), prometheus.Labels{"cabinet": id, "currency": taken.Currency})
		}
	}
	return err
}
