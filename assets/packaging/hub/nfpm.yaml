# build-deb fills build/hub-package and sets the variables.
name: bitfall-hub
arch: ${ARCH}
version: ${VERSION}
version_schema: none
section: games
priority: optional
maintainer: The Bitfall authors <bitfall@localhost>
license: MIT
description: |
  hub for a venue of Bitfall arcade cabinets
  The hub gives a venue's cabinets one scoreboard, a show for a TV, pages for
  players' phones, linked matches, tournaments, and one set of books.
  It needs no account and no internet.
depends:
  # This has useradd.
  - passwd
  - tzdata
umask: 0o022
contents:
  - { src: build/hub-package/usr, dst: /usr, type: tree }
  - src: assets/packaging/hub/bitfall-hub.service
    dst: /usr/lib/systemd/system/bitfall-hub.service
    file_info: { mode: 0o644 }
  # It may hold a cluster's password.
  - { src: assets/packaging/hub/default, dst: /etc/default/bitfall-hub, type: config, file_info: { mode: 0o600 } }
scripts:
  postinstall: assets/packaging/hub/postinst
  preremove: assets/packaging/hub/prerm
  postremove: assets/packaging/hub/postrm
deb:
  compression: xz
