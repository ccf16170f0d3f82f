package site

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"bitfall/arcade/text"
)

// A Refusal is shown as a page in the visitor's language, or under /api/ as {"error": "..."} in English.
type Refusal struct {
	Status  int
	Message text.Message
	// Wait, unless it is 0, is when to try again.
	Wait time.Duration
}

func (r *Refusal) Error() string { return r.Message.String() }

// Refuse returns a *Refusal.
func Refuse(status int, id text.ID, args ...text.Arg) error {
	return &Refusal{Status: status, Message: text.New(id, args...)}
}

// NotFound refuses an address that has no page.
func NotFound() error { return Refuse(http.StatusNotFound, "web.error.not_found") }

// TooOften refuses a visitor whom a Limiter has told to wait.
func TooOften(wait time.Duration) error {
	return &Refusal{http.StatusTooManyRequests, text.New("web.error.too_often", text.Count(seconds(wait))), wait}
}

// Busy refuses work that the hub has no room for just now.
func Busy() error {
	return &Refusal{http.StatusServiceUnavailable, text.New("web.error.busy"), 5 * time.Second}
}

type problem struct {
	Status  int    `json:"-"`
	Message string `json:"error"`
}

func (s *Site) fail(v *Visit, err error) {
	refusal, refused := errors.AsType[*Refusal](err)
	if !refused {
		if v.Context().Err() == nil {
			// The pattern, since a path may hold a secret.
			s.log.Error("a page failed", "route", v.R.Pattern, "error", err)
		}
		refusal = &Refusal{Status: http.StatusInternalServerError, Message: text.New("web.error.failed")}
	}
	if refusal.Wait > 0 {
		setRetryAfter(v.W, refusal.Wait)
	}
	v.Status = refusal.Status
	if strings.HasPrefix(v.R.URL.Path, "/api/") {
		err = JSON(v, problem{v.Status, refusal.Error()})
	} else {
		err = s.problem.Show(v, problem{v.Status, v.Language.Render(refusal.Message)})
	}
	if err != nil {
		http.Error(v.W, refusal.Error(), v.Status)
	}
}
