package wire

import (
	"errors"
	"net/netip"
	"reflect"
	"strings"
	"testing"
)

func sampleInvitation() Invitation {
	return Invitation{Hub: "0123456789abcdef01234567", Ticket: Ticket{1, 2, 3, 16: 17}, Addresses: []netip.AddrPort{
		netip.MustParseAddrPort("192.168.1.20:7421"), netip.MustParseAddrPort("[fd00::1]:80"),
	}}
}

func TestACodeIsReadAsPeoplePassItOn(t *testing.T) {
	code := sampleInvitation().Code()
	for _, typed := range []string{
		code, strings.ToLower(code), "\ufeff " + code[:30] + "\r\n" + code[30:] + "\u00a0", "“" + code + "”",
		strings.NewReplacer(".", "-", "0", "o", "1", "l").Replace(code),
	} {
		if got, err := ParseInvitation(typed); err != nil || !reflect.DeepEqual(got, sampleInvitation()) {
			t.Errorf("%q gave %+v, %v", typed, got, err)
		}
	}
}

func TestASlipInACodeIsNoticed(t *testing.T) {
	code := strings.ReplaceAll(sampleInvitation().Code(), ".", "")
	// The last digit has bits to spare.
	for i := range len(code) - 1 {
		other := string(codeAlphabet[(strings.IndexByte(codeAlphabet, code[i])+1)%len(codeAlphabet)])
		for _, typed := range []string{code[:i], code[:i] + code[i+1:], code[:i] + other + code[i+1:]} {
			if _, err := ParseInvitation(typed); !errors.Is(err, ErrMistypedCode) {
				t.Errorf("%q gave %v", typed, err)
			}
		}
	}
}

func TestAnyNameCanBeMadeFitToJoin(t *testing.T) {
	for _, name := range []string{"", " a\n\tb\x00 ", "\xff\xfe", strings.Repeat("角 ", 100)} {
		data, err := Encode(Wait{Name: JoinName(name)})
		if _, refusal := Decode[Wait](data); err != nil || refusal != nil {
			t.Errorf("%q: %v, %v", name, err, refusal)
		}
	}
	if (Wait{Name: "a\nb"}).Check() == nil {
		t.Error("a name of two lines was taken")
	}
}
