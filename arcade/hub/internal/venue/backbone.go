package venue

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"bitfall/arcade/hub/internal/natsd"
	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/internal/link/bus"
)

const (
	clusterReplicas = 3
	// A cluster that has just started, or lost a server, is given clusterPatience to choose its leaders.
	clusterPatience, clusterAttempt, clusterPause = 45 * time.Second, 5 * time.Second, 250 * time.Millisecond
)

func (h *Hub) openStream(ctx context.Context, options Options) error {
	if options.NATS == "" {
		// Without SyncAlways, a power cut would lose two minutes of what cabinets were told is safe.
		own, err := natsd.Start(&server.Options{JetStream: true, StoreDir: h.Dir, SyncAlways: true}, h.Log)
		if err != nil {
			return err
		}
		h.onClose(own.Close)
		h.Backbone, h.Leads = own.Conn, func() bool { return true }
		return h.openStore(ctx, 1)
	}
	if err := h.connect(options.NATS); err != nil {
		return fmt.Errorf("the NATS cluster: %w", err)
	}
	replicas := clusterReplicas
	if h.Backbone.ConnectedClusterName() == "" {
		replicas = 1
	}
	for began := time.Now(); ; time.Sleep(clusterPause) {
		err := h.joinCluster(ctx, replicas)
		if err == nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		} else if time.Since(began) > clusterPatience || replicas == 1 && lacksJetStream(err) {
			return fmt.Errorf("the NATS cluster needs JetStream, on one server or on at least three: %w", err)
		}
	}
}

func lacksJetStream(err error) bool {
	return errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) ||
		errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount)
}

// connect never passes on the URL, which may hold a password.
func (h *Hub) connect(address string) (err error) {
	h.Backbone, err = nats.Connect(address, nats.Name("bitfall-hub"), natsd.LogErrors(h.Log),
		nats.MaxReconnects(-1), nats.ReconnectWait(clusterPause), nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(2*time.Second), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { h.Log.Warn("lost the NATS cluster", "error", err) }),
		nats.ReconnectHandler(func(c *nats.Conn) { h.Log.Info("found the NATS cluster", "server", c.ConnectedAddr()) }))
	if errors.As(err, new(*url.Error)) {
		return errors.New("its URL is not nats://[USER:PASSWORD@]HOST:PORT; in a password, write signs as %XX")
	} else if err == nil {
		h.onClose(h.Backbone.Close)
	}
	return err
}

func (h *Hub) joinCluster(ctx context.Context, replicas int) error {
	ctx, cancel := context.WithTimeout(ctx, clusterAttempt)
	defer cancel()
	if err := h.openStore(ctx, replicas); err != nil {
		return err
	}
	js, replicas := h.Stream.JetStream()
	lease, err := openLease(ctx, js, replicas, h.Log)
	if err == nil {
		h.Leads = lease.held
		h.run(lease.keep)
	}
	return err
}

// openStore finds or makes the stream, and the venue's key, which is that of the first hub to start.
func (h *Hub) openStore(ctx context.Context, replicas int) error {
	js, err := jetstream.New(h.Backbone)
	if err != nil {
		return err
	}
	if h.Stream, err = record.Open(ctx, js, replicas); err != nil {
		return err
	}
	secrets, err := openBucket(ctx, js, "bitfall-secrets", replicas)
	if err != nil {
		return err
	}
	if _, err := secrets.Create(ctx, "venue", h.Key[:]); !errors.Is(err, jetstream.ErrKeyExists) {
		return err
	}
	stored, err := secrets.Get(ctx, "venue")
	if err != nil {
		return err
	} else if len(stored.Value()) != len(h.Key) {
		return errors.New("the venue's key in the bucket bitfall-secrets is damaged")
	}
	h.Key = bus.Key(stored.Value())
	return nil
}

// openBucket leaves alone a bucket that the operator has since changed, as by giving it more copies.
func openBucket(ctx context.Context, js jetstream.JetStream, name string, replicas int) (jetstream.KeyValue, error) {
	bucket, err := js.KeyValue(ctx, name)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		return js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: name, Replicas: replicas})
	}
	return bucket, err
}
