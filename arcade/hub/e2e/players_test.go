package e2e

import (
	"encoding/binary"
	"image"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"strings"
	"testing"

	"bitfall/arcade/internal/cabinettest"
	"bitfall/internal/qrtest"
)

// scanScreen reads the QR code on a 320x240 X screen, or gives "".
func scanScreen(tb testing.TB, screen cabinettest.Screen) string {
	file, err := os.ReadFile(screen.Framebuffer)
	check(tb, err)
	// An XWD file has a header, a color map, and then pixels of blue, green, red and padding.
	const headerSize, colors, colorSize = 0, 76, 12
	pixels := file[binary.BigEndian.Uint32(file[headerSize:])+colorSize*binary.BigEndian.Uint32(file[colors:]):]
	picture := image.NewGray(image.Rect(0, 0, 320, 240))
	for i := range picture.Pix {
		picture.Pix[i] = pixels[4*i+1]
	}
	return qrtest.Scan(tb, picture)
}

func TestAPhoneScansBothCodesOffARealCabinetsScreen(t *testing.T) {
	h := startHub(t)
	site := h.joinedCabinet("Window", "[timers]", "select_seconds = 600", "results_seconds = 600")
	awaitLog(t, site.Launch(), "connected to the hub", 1)
	site.AwaitScreen("title")
	scan := func(route string) (address string) {
		eventually(t, "a code for "+route, func() bool {
			address = scanScreen(t, site.Screen)
			return strings.HasPrefix(address, strings.ToUpper(h.url(route)))
		})
		return address
	}
	jar, err := cookiejar.New(nil)
	check(t, err)
	phone := &http.Client{Jar: jar}
	read := func(response *http.Response, err error) string {
		check(t, err)
		defer func() { _ = response.Body.Close() }()
		body, err := io.ReadAll(response.Body)
		check(t, err)
		return string(body)
	}

	site.Keys("1")
	code := scan("/S/")
	eventually(t, "the sign-in", func() bool {
		return strings.Contains(read(phone.PostForm(code, url.Values{"name": {"Ada L"}})), "signed in at Window, 1P")
	})
	eventually(t, "the code to go", func() bool { return scanScreen(t, site.Screen) == "" })
	site.Keys("1")
	site.AwaitScreen("play")

	// The game ends, and gets its code, with no hub.
	h.kill()
	eventually(t, "the game to end", func() bool {
		site.Keys("space")
		return len(site.Events("gameover")) > 0
	})
	game := scan("/G/")
	h.start()
	eventually(t, "the game's page", func() bool { return strings.Contains(read(phone.Get(game)), "Ada L") })
	if own := read(phone.Get(h.url("/me"))); !strings.Contains(own, "/games/"+game[strings.LastIndex(game, "/")+1:]) {
		t.Errorf("the player's page lacks the game:\n%s", own)
	}
}
