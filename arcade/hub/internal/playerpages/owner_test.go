package playerpages_test

import (
	"bytes"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/players"
	"bitfall/arcade/hub/internal/venue"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
)

func TestOnlyTheOwnerChangesAPlayer(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c, own, other := newCabinet(t, hub, "Bar"), newPhone(t), newPhone(t)
	home := hub.URL("/players/" + string(own.signIn(c.sit(0), "Ada")))
	other.signIn(c.sit(1), "Bo")
	for _, action := range []string{"name", "leave", "move", "sign-out", "delete"} {
		for _, stranger := range []*phone{other, newPhone(t)} {
			stranger.post(home+"/"+action, "Eve").want(t, http.StatusForbidden, "own phone")
		}
		own.send(http.MethodPost, home+"/"+action, nil, "Origin", "http://other.example").
			want(t, http.StatusForbidden, "another site")
	}
	public := other.get(home)
	if public.want(t, http.StatusOK, "<bdi>Ada</bdi>"); regexp.MustCompile("<form|signed in").MatchString(public.body) {
		t.Errorf("a stranger sees the owner's part:\n%s", public.body)
	}
	own.post(home+"/name", "").want(t, http.StatusUnprocessableEntity, "needs a letter")
	own.post(home+"/name", "Ada L").want(t, http.StatusOK, "<bdi>Ada L</bdi>")

	// A copy of the cookie is no use once its phone has signed out.
	copied := newPhone(t)
	address, err := http.NewRequest(http.MethodGet, home, nil)
	check(t, err)
	copied.client.Jar.SetCookies(address.URL, own.client.Jar.Cookies(address.URL))
	copied.get(home).want(t, http.StatusOK, "Manage")
	own.post(home+"/sign-out", "").want(t, http.StatusOK, "signed out")
	copied.post(home+"/name", "Eve").want(t, http.StatusForbidden, "own phone")
	c.awaitPlayer(0, "")
	other.get(hub.URL("/players/NOBODY")).want(t, http.StatusNotFound, "no such page")
}

func TestAMoveWorksOnceAndInTime(t *testing.T) {
	t.Parallel()
	var hubs clock
	hub := hubtest.Start(t, func(o *venue.Options) { o.Now = hubs.now })
	c, old, fresh := newCabinet(t, hub, "Bar"), newPhone(t), newPhone(t)
	home := hub.URL("/players/" + string(old.signIn(c.sit(0), "Ada")))
	fresh.signIn(c.sit(1), "Bo")
	offer := func() string {
		return regexp.MustCompile(`http://[^<]*/M/\w+`).FindString(old.post(home+"/move", "").body)
	}
	expired := offer()
	hubs.skip(players.MoveLife)
	fresh.post(expired, "").want(t, http.StatusGone, deadCode)
	replaced, link := offer(), offer()
	fresh.post(replaced, "").want(t, http.StatusGone, deadCode)

	fresh.get(link).want(t, http.StatusOK, "will stop being Bo")
	old.get(home).want(t, http.StatusOK, "Manage")
	fresh.post(link, "").want(t, http.StatusOK, "Manage")
	newPhone(t).post(link, "").want(t, http.StatusGone, deadCode)
	old.post(home+"/name", "Eve").want(t, http.StatusForbidden, "own phone")
	fresh.get(hub.URL("/me")).want(t, http.StatusOK, "<bdi>Ada</bdi>")
}

// filesWith lists those under a folder that hold some text.
func filesWith(t *testing.T, dir, text string) (found []string) {
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		// The hub is running, so a file may have gone since it was listed.
		if content, _ := os.ReadFile(path); err == nil && !entry.IsDir() && bytes.Contains(content, []byte(text)) {
			found = append(found, path)
		}
		return nil
	}))
	return found
}

func TestDeletionLeavesNoNameInAnyFileAndHolds(t *testing.T) {
	t.Parallel()
	const first, last = "Quillfeather", "Xylophonist"
	hub := hubtest.Start(t)
	c, own, other := newCabinet(t, hub, "Bar"), newPhone(t), newPhone(t)
	id := own.signIn(c.sit(0), first)
	home := hub.URL("/players/" + string(id))
	c.awaitPlayer(0, first)
	_, sent := c.play(10)
	c.leaveResults()
	before := hub.Judged(sent)
	own.post(home+"/name", last)

	// This game is still in the cabinet's outbox when the player is deleted.
	own.signIn(c.sit(0), "")
	c.awaitPlayer(0, last)
	c.disconnect()
	_, late := c.play(5)
	c.leaveResults()
	second := newCabinet(t, hub, "Door")
	own.signIn(second.sit(0), "")
	second.awaitPlayer(0, last)
	kept := other.signIn(second.sit(1), "Stays")
	if len(filesWith(t, hub.Dir, first)) < 2 {
		t.Fatal("the search does not find a name in the stream and the database")
	}

	own.post(home+"/delete", "").want(t, http.StatusOK, "is deleted")
	second.awaitPlayer(0, "")
	c.connect()
	hub.Judged(late)
	holds := func(when string) {
		t.Helper()
		own.get(home).want(t, http.StatusNotFound, "no such page")
		other.get(hub.URL("/players/"+string(kept))).want(t, http.StatusOK, "Manage")
		for _, game := range []wire.GameID{sent, late} {
			if got := hub.Judged(game); got.Player != "" || got.Entered != "" || got.Name != scores.NoName ||
				got.Rank == 0 {
				t.Errorf("%s, a game is %q's (%q), at rank %d", when, got.Entered, got.Player, got.Rank)
			}
		}
		for _, text := range []string{first, last, `"QUI"`, `"XYL"`} {
			if files := filesWith(t, hub.Dir, text); len(files) > 0 {
				t.Errorf("%s, %s is in %q", when, text, files)
			}
		}
	}
	holds("at once")

	again := hubtest.BotGame(t, hubtest.Play{})
	again.Game = before.Game
	again.Game.Name = ""
	hub.Send(c.member, again)
	holds("after the game is sent again")

	hub.Close()
	check(t, os.Remove(filepath.Join(hub.Dir, view.FileName)))
	hub.Restart()
	holds("after a rebuild")
}
