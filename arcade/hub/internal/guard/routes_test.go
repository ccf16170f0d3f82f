package guard_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"bitfall/arcade/hub/internal/guard"
)

func TestAGuestCannotPassForThisMachine(t *testing.T) {
	handler := guard.Private(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	for from, want := range map[string]int{
		"127.0.0.1:5": http.StatusOK, "[::1]:5": http.StatusOK, "[::ffff:127.0.0.1]:5": http.StatusOK,
		"192.0.2.7:5": http.StatusSeeOther, "[fe80::1%eth0]:5": http.StatusSeeOther, "": http.StatusSeeOther,
	} {
		request, reply := httptest.NewRequest(http.MethodGet, "/operator", nil), httptest.NewRecorder()
		request.Host, request.RemoteAddr = "localhost:7420", from
		if handler.ServeHTTP(reply, request); reply.Code != want {
			t.Errorf("from %q: %d", from, reply.Code)
		}
	}
}

func TestTheOperatorsOrigin(t *testing.T) {
	for guests, want := range map[string]string{
		"http://127.0.0.1:7420": "http://127.0.0.1:7420", "http://192.0.2.7:7420": "https://192.0.2.7:7420",
		"http://hub.test": "https://hub.test:80", "https://hub.test": "https://hub.test",
		"http://[2001:db8::1]": "https://[2001:db8::1]:80",
	} {
		if got := guard.Origin(guests); got != want {
			t.Errorf("%s: %s", guests, got)
		}
	}
}
