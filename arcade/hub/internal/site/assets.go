package site

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"runtime/debug"
	"sync"
	"time"
)

// assets are the files under /static/.
type assets struct {
	content map[string]func() []byte
	// release differs between builds that would show different pages. It is settled by the first request.
	release func() string
	sources []byte
}

func newAssets() *assets {
	a := &assets{content: map[string]func() []byte{}}
	a.release = sync.OnceValue(func() string {
		build, _ := debug.ReadBuildInfo()
		sum := sha256.Sum256(fmt.Append(a.sources, build))
		return hex.EncodeToString(sum[:6])
	})
	return a
}

// Assets serves each .css and .js among the files as /static/ and its base name, which must be unique.
func (s *Site) Assets(files fs.FS) {
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if kind := path.Ext(name); err != nil || kind != ".css" && kind != ".js" {
			return err
		}
		if s.assets.content[path.Base(name)] != nil {
			return fmt.Errorf("there are two assets called %s", path.Base(name))
		}
		content, err := fs.ReadFile(files, name)
		sum := sha256.Sum256(content)
		s.assets.sources = append(s.assets.sources, sum[:]...)
		s.assets.content[path.Base(name)] = func() []byte { return content }
		return err
	})
	if err != nil {
		panic(err)
	}
}

func (a *assets) address(name string) (string, error) {
	if a.content[name] == nil {
		return "", fmt.Errorf("there is no asset called %s", name)
	}
	return "/static/" + name + "?v=" + a.release(), nil
}

func (a *assets) serve(v *Visit) error {
	name := v.R.PathValue("name")
	content := a.content[name]
	if content == nil {
		return NotFound()
	}
	v.W.Header().Set("ETag", `"`+a.release()+`"`)
	v.W.Header().Set("Cache-Control", "no-cache")
	if v.R.URL.Query().Get("v") == a.release() {
		v.W.Header().Set("Cache-Control", "max-age=31536000, immutable")
	}
	http.ServeContent(v.W, v.R, name, time.Time{}, bytes.NewReader(content()))
	return nil
}
