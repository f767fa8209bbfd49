package pii

import "slices"

// luhn checks the last digit of a payment card.
func luhn(digits []byte) bool {
	sum := 0
	for i, c := range slices.Backward(digits) {
		d := int(c - '0')
		if (len(digits)-i)%2 == 0 {
			d = d*2%10 + d/5
		}
		sum += d
	}
	return sum%10 == 0
}

// verhoeff checks the last digit of an Aadhaar number.
func verhoeff(digits []byte) bool {
	permutation := [10]int{1, 5, 7, 6, 2, 8, 3, 0, 9, 4}
	check := 0
	for i, c := range slices.Backward(digits) {
		d := int(c - '0')
		for range (len(digits) - 1 - i) % 8 {
			d = permutation[d]
		}
		check = dihedral(check, d)
	}
	return check == 0
}

// dihedral multiplies two symmetries of a pentagon: 0 to 4 rotate, 5 to 9 reflect.
func dihedral(a, b int) int {
	turn := a + b
	if a >= 5 {
		turn = a - b + 10
	}
	return turn%5 + 5*(a/5^b/5)
}

// mod97 checks an IBAN given in lower case and without spaces.
func mod97(iban string) bool {
	rest := 0
	for _, c := range []byte(iban[4:] + iban[:4]) {
		if isDigit(c) {
			rest = (rest*10 + int(c-'0')) % 97
		} else {
			rest = (rest*100 + int(c-'a') + 10) % 97
		}
	}
	return rest == 1
}
