# build-deb fills build/package and sets the variables.
name: bitfall
arch: ${ARCH}
version: ${VERSION}
version_schema: none
section: games
priority: optional
maintainer: The Bitfall authors <bitfall@localhost>
license: MIT
description: |
  falling-block game that runs an arcade cabinet
  Bitfall has seven modes for one or two players, an attract show, coins,
  high scores and an operator menu, and is set up through one file.
  It runs on a desktop, or boots straight into the game with no desktop.
depends:
  - libc6 (>= ${LIBC_VERSION})
  - libsdl2-2.0-0 (>= ${SDL_VERSION})
  - libsdl2-mixer-2.0-0 (>= ${MIXER_VERSION})
  - libasound2
  # These decode a theme's sounds.
  - libsndfile1
  - libogg0
  - libvorbisfile3
  - libopusfile0
  - libmpg123-0
  # SDL loads these three at run time, to draw with no desktop.
  - libegl1
  - libgles2
  - libgl1-mesa-dri
  # The kernel starts many sound cards muted, and this unmutes them at boot.
  - alsa-utils
  # These have chvt, for the service, and useradd.
  - kbd
  - passwd
  # This mounts a USB stick.
  - mount
  # The operator menu lists its time zones.
  - tzdata
recommends:
  - udev
  - fonts-noto-core
  - fonts-noto-cjk
umask: 0o022
contents:
  - { src: build/package/usr, dst: /usr, type: tree }
  - { src: assets/packaging/bitfall.service, dst: /usr/lib/systemd/system/bitfall.service, file_info: { mode: 0o644 } }
  - { src: cabinet.toml, dst: /etc/bitfall/cabinet.toml, type: config, file_info: { mode: 0o644 } }
scripts:
  postinstall: assets/packaging/postinst
  preremove: assets/packaging/prerm
  postremove: assets/packaging/postrm
deb:
  compression: xz
