package exampletest

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"os"
	"strings"
	"testing"

	"github.com/spokes/spokes/internal/imagetest"
)

// goldenWidth is the least that a picture is reduced to. That keeps the files
// small, and averages away the single pixels that drivers disagree on.
const goldenWidth = 320

// A reduced picture must be within all of these. The first catches a slight change
// to much of it, and the last a small thing that is missing or moved. They leave room
// for drivers to filter a slanted texture in their own ways; docs/rendering.md has
// the most by which lavapipe and an NVIDIA GPU differ.
var tolerances = []imagetest.Tolerance{{Levels: 8, Share: 0.01}, {Levels: 16, Share: 0.0015}, {Levels: 32, Share: 0.0001}}

// Golden compares a reduction of picture with the PNG at path, apart from the
// masked areas, which are in picture's own pixels. On a mismatch it leaves the
// reduction beside the file. With SPOKES_UPDATE_GOLDEN=1 it rewrites the file,
// unless that already matches exactly: look before committing.
func Golden(t testing.TB, path string, picture image.Image, masks ...image.Rectangle) {
	t.Helper()
	factor := max(1, picture.Bounds().Dx()/goldenWidth)
	got := imagetest.Reduce(picture, factor)
	update := os.Getenv("SPOKES_UPDATE_GOLDEN") == "1"
	if _, err := os.Stat(path); err != nil {
		if update {
			imagetest.Write(t, path, got)
		} else {
			t.Errorf("%v; make it with SPOKES_UPDATE_GOLDEN=1, and look at it", err)
		}
		return
	}
	want, steady := imagetest.Read(t, path), imagetest.Reduce(got, 1)
	for _, m := range masks {
		m = image.Rectangle{Min: m.Min.Div(factor), Max: m.Max.Add(image.Pt(factor-1, factor-1)).Div(factor)}
		draw.Draw(steady, m, want, m.Min, draw.Src)
	}
	if update {
		if imagetest.Compare(steady, want, imagetest.Tolerance{}) != nil {
			imagetest.Write(t, path, got)
		}
		return
	}
	var err error
	var shares []string
	for _, tol := range tolerances {
		err = errors.Join(err, imagetest.Compare(steady, want, tol))
		shares = append(shares, fmt.Sprintf("%.3f%% over %d", 100*imagetest.Differing(steady, want, tol.Levels), tol.Levels))
	}
	t.Logf("%s differs: %s", t.Name(), strings.Join(shares, ", "))
	if err != nil {
		kept := strings.TrimSuffix(path, ".png") + ".got.png"
		imagetest.Write(t, kept, got)
		t.Errorf("%s: %v\nsee %s", path, err, kept)
	}
}
