package httpd

import (
	"bytes"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"
)

// mostPEMBytes is more than any chain needs.
const mostPEMBytes = 1 << 20

// Certificate is what HTTPS is served with. Any goroutine may use it.
type Certificate struct {
	log *slog.Logger
	// renew returns the certificate that should replace one, or nil. It runs at every handshake.
	renew func(*tls.Certificate) (*tls.Certificate, error)

	mutex  sync.Mutex
	inUse  *tls.Certificate
	warned string
}

func (c *Certificate) current() *tls.Certificate {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch renewed, err := c.renew(c.inUse); {
	case err != nil && err.Error() != c.warned:
		c.warned = err.Error()
		c.log.Warn("the HTTPS certificate cannot be renewed; the old one stays in use", "error", err)
	case renewed != nil:
		c.inUse, c.warned = renewed, ""
		c.log.Info("the HTTPS certificate was renewed", "sha256", fingerprint(renewed))
	}
	return c.inUse
}

// Fingerprint is the certificate's SHA-256, as a browser shows it.
func (c *Certificate) Fingerprint() string { return fingerprint(c.current()) }

// Expires is when the certificate runs out.
func (c *Certificate) Expires() time.Time { return c.current().Leaf.NotAfter }

func fingerprint(c *tls.Certificate) string {
	return strings.ReplaceAll(fmt.Sprintf("% X", sha256.Sum256(c.Certificate[0])), " ", ":")
}

// FromFiles serves the operator's certificate, and follows its files. With no keyFile, the key is in certFile.
func FromFiles(certFile, keyFile string, now func() time.Time, log *slog.Logger) (*Certificate, error) {
	if certFile == "" {
		return nil, errors.New("--tls-key needs --tls-cert")
	} else if keyFile == "" {
		keyFile = certFile
	}
	// Renewal tools replace the files in many ways, and they are small, so their content is compared.
	var lastCert, lastKey []byte
	c := &Certificate{log: log, renew: func(*tls.Certificate) (*tls.Certificate, error) {
		certPEM, certErr := readPEM("certificate", certFile)
		keyPEM, keyErr := readPEM("key", keyFile)
		if certErr != nil {
			return nil, certErr
		} else if keyErr != nil || bytes.Equal(certPEM, lastCert) && bytes.Equal(keyPEM, lastKey) {
			return nil, keyErr
		}
		lastCert, lastKey = certPEM, keyPEM
		pair, err := tls.X509KeyPair(certPEM, keyPEM)
		if err != nil && bytes.Contains(keyPEM, []byte("ENCRYPTED")) {
			return nil, fmt.Errorf("the HTTPS key %s has a passphrase; take it off with `openssl pkey`", keyFile)
		} else if err != nil {
			return nil, fmt.Errorf("the HTTPS certificate %s, with its key in %s: %w", certFile, keyFile, err)
		}
		if now().After(pair.Leaf.NotAfter) {
			log.Warn("the HTTPS certificate has expired", "file", certFile, "on", pair.Leaf.NotAfter)
		}
		return &pair, nil
	}}
	var err error
	c.inUse, err = c.renew(nil)
	return c, err
}

func readPEM(what, path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("the HTTPS %s: %w", what, err)
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, mostPEMBytes))
	if err != nil {
		return nil, fmt.Errorf("the HTTPS %s: %w", what, err)
	}
	if !bytes.Contains(content, []byte("-----BEGIN ")) {
		return nil, fmt.Errorf("the HTTPS %s %s is not in PEM form, with a line that starts -----BEGIN", what, path)
	}
	// Files that were joined with cat may each bring a byte-order mark, and may lack their last line break.
	content = bytes.ReplaceAll(content, []byte("\ufeff"), nil)
	return bytes.ReplaceAll(content, []byte("----------BEGIN"), []byte("-----\n-----BEGIN")), nil
}
