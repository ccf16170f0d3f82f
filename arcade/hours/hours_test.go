package hours_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"bitfall/arcade/hours"
)

func weekOf(t *testing.T, written ...string) hours.Week {
	t.Helper()
	var ranges []hours.Range
	for _, text := range written {
		r, err := hours.ParseRange(text)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		ranges = append(ranges, r)
	}
	return hours.WeekOf(ranges...)
}

func TestRangesAsPeopleWriteThem(t *testing.T) {
	for written, want := range map[string]string{
		"17:00-19:00":                 "17:00-19:00",
		"mon - fri 5pm to 7:30 PM":    "Mon-Fri 17:00-19:30",
		"Saturday, Sundays: 10–12":    "Sat-Sun 10:00-12:00",
		"Fri-Mon 22.00-00:00":         "Mon, Fri-Sun 22:00-24:00",
		"Sun":                         "Sun 00:00-24:00",
		"Tues Thurs 12am-12pm":        "Tue, Thu 00:00-12:00",
		"Mon-Sun 23:30:00 - 01:00:00": "23:30-01:00",
	} {
		if got := weekOf(t, written).Ranges()[0].String(); got != want {
			t.Errorf("%q reads as %q, want %q", written, got, want)
		}
	}
}

func TestDoubtfulRangesAreRefused(t *testing.T) {
	for written, cause := range map[string]string{
		"": "empty", ",": "empty", "17:00": "one start and one end", "17:00-17:00": "whole day", "5-7pm": "am or pm",
		"25:00-26:00": "no time", "9:60-10:00": "no time", "Mo 1-2": "no day", "24:00-02:00": "00:00", "true": "no day",
		"17:00-19:00 Mon": "no time", "Mon- 1-2": "no day",
	} {
		if _, err := hours.ParseRange(written); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v, want %q", written, err, cause)
		}
	}
}

func TestRangesAgreeWithAWalkThroughTheirMinutes(t *testing.T) {
	const day, week = 24 * 60, 7 * 24 * 60
	random, sunday := rand.New(rand.NewPCG(1, 2)), time.Date(2026, time.June, 7, 0, 0, 30, 0, time.UTC)
	for range 60 {
		from, length := random.IntN(day), 1+random.IntN(day-1)
		r := hours.Range{
			Days: hours.Days(1 + random.IntN(127)), From: time.Duration(from) * time.Minute,
			Until: time.Duration((from+length-1)%day+1) * time.Minute,
		}
		var inside [week]bool
		for weekday := range 7 {
			for minute := range length * int(r.Days>>weekday&1) {
				inside[(weekday*day+from+minute)%week] = true
			}
		}
		w := weekOf(t, r.String())
		for minute, want := range inside {
			if at := sunday.Add(time.Duration(minute) * time.Minute); w.Covers(at) != want {
				t.Fatalf("%v covers %v: %v", r, at, !want)
			}
		}
	}
}

func TestRangesThatMeetEndTogether(t *testing.T) {
	friday := time.Date(2026, time.June, 5, 22, 30, 0, 0, time.UTC)
	if at, soon := weekOf(t, "Fri 22:00-24:00", "Sat 00:00-01:30").End(friday); !soon || at != 90*time.Minute {
		t.Errorf("they end at %v, %v", at, soon)
	}
	if _, soon := weekOf(t, "Fri-Sun").End(friday); soon {
		t.Error("a whole weekend ends soon")
	}
}

func TestHoursFollowTheWallClockIntoSummerTime(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	w, change := weekOf(t, "Sat 22:00-04:00"), time.Date(2026, time.March, 29, 3, 59, 0, 0, berlin)
	if !w.Covers(change) || w.Covers(change.Add(time.Minute)) {
		t.Error("the hours do not end at 04:00")
	}
}
