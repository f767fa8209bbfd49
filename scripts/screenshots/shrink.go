package main

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"slices"
)

// shrink redraws a PNG in 256 colours, which takes it to about a third of its size.
func shrink(content []byte) ([]byte, error) {
	picture, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	small := image.NewPaletted(picture.Bounds(), paletteOf(picture))
	draw.Draw(small, small.Rect, picture, image.Point{}, draw.Src)
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, small)
	return out.Bytes(), err
}

// paletteOf takes the commonest colours, which keeps flat areas and shadows exact.
// Its second half takes only new shades, so that a small icon keeps its hue.
func paletteOf(picture image.Image) (palette color.Palette) {
	const size, shade = 256, 0xf000
	uses := map[color.Color]int{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			uses[picture.At(x, y)]++
		}
	}
	taken := map[[3]uint32]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(uses), func(a, b color.Color) int { return cmp.Compare(uses[b], uses[a]) }) {
		r, g, b, _ := c.RGBA()
		if key := [3]uint32{r & shade, g & shade, b & shade}; len(palette) < size/2 || len(palette) < size && !taken[key] {
			taken[key], palette = true, append(palette, c)
		}
	}
	return palette
}
