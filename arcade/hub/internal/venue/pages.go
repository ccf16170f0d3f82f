package venue

import (
	"context"

	"bitfall/arcade/hub/internal/httpd"
)

// openCertificate comes before any slow step, so that a mistake in its flags is told at once.
func (h *Hub) openCertificate(_ context.Context, options Options) (err error) {
	if options.TLSCert == "" && options.TLSKey == "" {
		h.Certificate, err = httpd.Own(h.Dir, h.Now, h.Log)
	} else {
		h.Certificate, err = httpd.FromFiles(options.TLSCert, options.TLSKey, h.Now, h.Log)
	}
	return err
}

func (h *Hub) servePages(context.Context, Options) error {
	h.onClose(httpd.Serve(h.listener, h.routes(), h.Certificate, httpd.Standard(), h.Log).Close)
	return nil
}
