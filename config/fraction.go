package config

import "math/big"

// Speeds are worked out with math/big alone, so that every processor builds the same curve from the same file.

// rootBits is the precision of a geometric step, far beyond what simplest keeps.
const rootBits = 128

// simplest is the last convergent of a positive number's continued fraction whose denominator is within limit.
// It is the number itself whenever that fits, and it turns 0.016666666666666666 back into 1/60.
func simplest(number *big.Rat, limit int64) (numerator, denominator int64) {
	above, below := new(big.Int).Set(number.Num()), new(big.Int).Set(number.Denom())
	numerator, denominator = 1, 0
	var lastNumerator, lastDenominator int64 = 0, 1
	var term, rest big.Int
	for below.Sign() > 0 {
		term.QuoRem(above, below, &rest)
		if !term.IsInt64() || term.Int64() > limit || term.Int64()*denominator+lastDenominator > limit {
			break
		}
		numerator, lastNumerator = term.Int64()*numerator+lastNumerator, numerator
		denominator, lastDenominator = term.Int64()*denominator+lastDenominator, denominator
		above.Set(below)
		below.Set(&rest)
	}
	return numerator, denominator
}

// root is the nth root of a positive number, found by bisection.
func root(number *big.Rat, n int) *big.Float {
	target := preciseFloat().SetRat(number)
	exponent := target.MantExp(nil) / n
	low := preciseFloat().SetMantExp(preciseFloat().SetInt64(1), exponent-2)
	high := preciseFloat().SetMantExp(low, 4)
	for range rootBits {
		middle := preciseFloat().Add(low, high)
		middle.SetMantExp(middle, -1)
		if power(middle, n).Cmp(target) > 0 {
			high = middle
		} else {
			low = middle
		}
	}
	return low
}

func power(base *big.Float, n int) *big.Float {
	result, square := preciseFloat().SetInt64(1), preciseFloat().Set(base)
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			result.Mul(result, square)
		}
		square.Mul(square, square)
	}
	return result
}

func preciseFloat() *big.Float { return new(big.Float).SetPrec(rootBits) }
