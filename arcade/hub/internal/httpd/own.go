package httpd

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"bitfall/arcade/durable"
)

// OwnFile holds the hub's own certificate and its key, in the data folder. One file is replaced in one step.
const OwnFile = "https.pem"

const (
	day = 24 * time.Hour
	// Apple's systems refuse a certificate that is good for over 825 days, even one that their user trusts.
	ownLife, backdating, renewAhead = 800 * day, 7 * day, 30 * day
	// A clock that is before firstYear has not been set.
	firstYear = 2026
)

// Own serves a certificate that the hub signs itself. It is made once, and again before it runs out.
func Own(dir string, now func() time.Time, log *slog.Logger) (*Certificate, error) {
	path := filepath.Join(dir, OwnFile)
	c := &Certificate{log: log, renew: func(old *tls.Certificate) (*tls.Certificate, error) {
		at := now()
		early := at.Before(old.Leaf.NotBefore) && at.Year() >= firstYear
		if !early && at.Add(renewAhead).Before(old.Leaf.NotAfter) {
			return nil, nil
		}
		return makeOwn(path, old.PrivateKey.(crypto.Signer), at) // every key that tls loads can sign
	}}
	content, err := os.ReadFile(path)
	if err == nil {
		stored, err := tls.X509KeyPair(content, content)
		if c.inUse = &stored; err == nil {
			return c, nil
		}
		log.Warn("the hub's HTTPS certificate is damaged, and is made again", "file", path, "error", err)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the hub's HTTPS certificate: %w", err)
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err == nil {
		c.inUse, err = makeOwn(path, key, now())
	}
	return c, err
}

func makeOwn(path string, key crypto.Signer, now time.Time) (*tls.Certificate, error) {
	form := &x509.Certificate{
		Subject: pkix.Name{CommonName: "Bitfall hub"}, NotBefore: now.Add(-backdating), NotAfter: now.Add(ownLife),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		BasicConstraintsValid: true, DNSNames: ownNames(), IPAddresses: ownAddresses(),
	}
	signed, err := x509.CreateCertificate(rand.Reader, form, form, key.Public(), key)
	if err != nil {
		return nil, err
	}
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	content := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret})...)
	if err := durable.WriteFile(path, content, 0o600); err != nil {
		return nil, fmt.Errorf("keeping the hub's HTTPS certificate: %w", err)
	}
	pair, err := tls.X509KeyPair(content, content)
	if err != nil {
		return nil, err
	}
	return &pair, nil
}

func ownNames() []string {
	host, _ := os.Hostname() // a machine with no name is reached by its address
	short, _, _ := strings.Cut(host, ".")
	foreign := strings.ContainsFunc(host, func(r rune) bool { return r > unicode.MaxASCII })
	if short == "" || short == "localhost" || foreign {
		return []string{"localhost"}
	}
	return []string{"localhost", host, short + ".local"}
}

func ownAddresses() []net.IP {
	own := []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback}
	addresses, _ := net.InterfaceAddrs() // without them, the names will do
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.IsGlobalUnicast() {
			own = append(own, network.IP)
		}
	}
	return own
}
