// Package wire is what cabinets and a hub say to each other: subjects, messages and their limits. It is plain data.
//
// Cabinets and hubs of different releases meet, so a message may gain fields, and never loses or changes one.
package wire

import (
	"crypto/sha256"
	"encoding"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
)

// MaxMessage is the most bytes in one message. Anything longer goes in pieces.
const MaxMessage = 256 << 10

// A Verb names a kind of message. It is one word of a subject, in small letters and hyphens.
type Verb string

// A Message is a value that can be sent. It travels as JSON, unless it is an encoding.BinaryMarshaler.
type Message interface{ Verb() Verb }

// A Fingerprint stands for a public key, in 32 hex digits.
type Fingerprint string

// FingerprintOf takes a key as a certificate holds it: its DER SubjectPublicKeyInfo.
func FingerprintOf(publicKey []byte) Fingerprint {
	sum := sha256.Sum256(publicKey)
	return Fingerprint(hex.EncodeToString(sum[:16]))
}

// A CabinetID is the Fingerprint of a cabinet's key. No name ever appears in a subject.
type CabinetID string

// Up is the subject on which a cabinet speaks. It may publish on no other.
func Up(from CabinetID, verb Verb) string { return "up." + string(from) + "." + string(verb) }

// Down is the subject on which the hub speaks to one cabinet.
func Down(to CabinetID, verb Verb) string { return "down." + string(to) + "." + string(verb) }

// All is the subject on which the hub speaks to every cabinet.
func All(verb Verb) string { return "all." + string(verb) }

// Inbox begins the subjects of the answers to a cabinet's questions.
func Inbox(of CabinetID) string { return "inbox." + string(of) }

// Sender reads a subject that ends in one made by Up.
func Sender(subject string) (CabinetID, Verb) {
	rest, verb := cutLast(subject)
	_, id := cutLast(rest)
	return CabinetID(id), Verb(verb)
}

func cutLast(subject string) (rest, word string) {
	dot := strings.LastIndexByte(subject, '.')
	return subject[:max(dot, 0)], subject[dot+1:]
}

// Encode gives a message's bytes.
func Encode[M any](message M) (data []byte, err error) {
	if binary, ok := any(message).(encoding.BinaryMarshaler); ok {
		data, err = binary.MarshalBinary()
	} else {
		data, err = json.Marshal(message)
	}
	if len(data) > MaxMessage {
		return nil, Refuse(TooLarge, "a %T of %d bytes is over the limit of %d", message, len(data), MaxMessage)
	}
	return data, err
}

// Decode reads what Encode gave. If the message has a method Check() error, it must pass that too.
func Decode[M any](data []byte) (message M, err error) {
	if binary, ok := any(&message).(encoding.BinaryUnmarshaler); ok {
		err = binary.UnmarshalBinary(data)
	} else {
		err = json.Unmarshal(data, &message)
	}
	if checked, ok := any(&message).(interface{ Check() error }); ok && err == nil {
		err = checked.Check()
	}
	if err != nil {
		return message, &Refusal{Malformed, fmt.Sprintf("%T: %v", message, err)}
	}
	return message, nil
}

// Done is the answer to a question that needs only to be acknowledged.
type Done struct{}
