package venue

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"bitfall/arcade/hub/internal/natsd"
	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/internal/link/bus"
)

const clusterReplicas = 3

func (h *Hub) openStream(ctx context.Context, options Options) error {
	replicas, err := h.connect(options)
	if err != nil {
		return err
	}
	js, err := jetstream.New(h.Backbone)
	if err != nil {
		return err
	}
	if h.Stream, err = record.Open(ctx, js, replicas); err != nil {
		return err
	}
	h.Leads = func() bool { return true }
	h.Key, err = sharedKey(ctx, js, replicas, h.Key)
	return err
}

// connect sets the Backbone, and returns how many copies of the stream it can hold.
func (h *Hub) connect(options Options) (replicas int, err error) {
	if options.NATS == "" {
		// Without SyncAlways, a power cut would lose two minutes of what cabinets were told is safe.
		embedded := &server.Options{DontListen: true, JetStream: true, StoreDir: h.Dir, SyncAlways: true}
		own, err := natsd.Start(embedded, h.Log)
		if err != nil {
			return 0, err
		}
		h.Backbone = own.Conn
		h.onClose(own.Close)
		return 1, nil
	}
	if h.Backbone, err = nats.Connect(options.NATS, nats.MaxReconnects(-1), natsd.LogErrors(h.Log)); err != nil {
		return 0, fmt.Errorf("the NATS cluster: %w", err)
	}
	h.onClose(h.Backbone.Close)
	if h.Backbone.ConnectedClusterName() == "" {
		return 1, nil
	}
	return clusterReplicas, nil
}

// sharedKey returns the venue's key, which is that of the first hub to start.
func sharedKey(ctx context.Context, js jetstream.JetStream, replicas int, key bus.Key) (bus.Key, error) {
	secrets, err := js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: "bitfall-secrets", Replicas: replicas})
	if err != nil {
		return key, err
	}
	if _, err := secrets.Create(ctx, "venue", key[:]); !errors.Is(err, jetstream.ErrKeyExists) {
		return key, err
	}
	stored, err := secrets.Get(ctx, "venue")
	if err == nil {
		copy(key[:], stored.Value())
	}
	return key, err
}
