// Draws wells. The hub and the cabinets run the engine; this only shows the pictures that they send (wire.Well).
'use strict';

const wells = (() => {
  const width = 10, tiles = 8, ticksPerSecond = 60;
  const numbers = new Intl.NumberFormat(document.documentElement.lang);
  const sheet = new Image();
  sheet.src = '/static/blocks.png?v=' + document.documentElement.dataset.release;
  const all = selector => [...document.querySelectorAll(selector)];
  const repaint = () => all('bitfall-well').forEach(well => well.paint());
  sheet.onload = repaint;
  sheet.onerror = () => setTimeout(() => { sheet.src += ''; }, 5000);
  let words = JSON.parse(document.querySelector('[data-words]')?.dataset.words ?? '{}');

  const say = (key, values = {}) => (words[key] ?? '').replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const write = (element, text) => { if (element.textContent !== text) element.textContent = text; };
  function add(parent, tag, className = '') {
    return parent.appendChild(Object.assign(document.createElement(tag), { className }));
  }

  function clock(ticks, exact) {
    const seconds = Math.floor(ticks / ticksPerSecond), two = n => String(n).padStart(2, '0');
    const point = numbers.format(0.5)[1];
    return Math.floor(seconds / 60) + ':' + two(seconds % 60) +
      (exact ? point + two(Math.floor(ticks % ticksPerSecond * 100 / ticksPerSecond)) : '');
  }

  // gauges are the figures beside a well, the one that counts first.
  function gauges(well, game) {
    const count = key => [key, numbers.format(well[key] ?? 0)];
    const time = ['time', clock(well.ticks, well.banner === 'complete')];
    if (game.wells.length > 1) return [count(game.ranking === 'place' ? 'lines' : 'wins'), count('sent'), time];
    if (game.ranking === 'time' && well.goal) return [time, ['to-go', numbers.format(well.goal - (well.progress ?? 0))]];
    if (well.grade) return [['grade', well.grade], count('level'), time];
    return [count('score'), count('level'), count('lines'), time];
  }

  // fit gives a canvas a whole number of the screen's pixels for each cell, and clears it.
  function fit(canvas, across, down) {
    const cell = Math.min(Math.max(Math.round(canvas.clientWidth * devicePixelRatio / across), 4), 96);
    if (canvas.width !== cell * across) canvas.width = cell * across;
    if (canvas.height !== cell * down) canvas.height = cell * down;
    const pen = canvas.getContext('2d');
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.imageSmoothingQuality = 'high';
    return { pen, cell };
  }

  // The sheet has a column for each tile, and rows of settled, falling and ghost blocks.
  function block(pen, tile, state, x, y, size) {
    const side = sheet.naturalWidth / tiles;
    if (side) pen.drawImage(sheet, tile * side, state * side, side, side, x, y, size, size);
  }

  function paintStack(canvas, well, still) {
    const rows = well.rows + 2, { pen, cell } = fit(canvas, width, rows);
    const line = Math.max(Math.round(cell / 24), 1), out = well.place > 1 || well.banner === 'lose';
    pen.fillStyle = '#8fa2ff1c';
    const top = still ? 0 : 2;
    for (let x = 1; x < width; x++) pen.fillRect(x * cell, top * cell, line, canvas.height);
    for (let y = top + 1; y < rows; y++) pen.fillRect(0, y * cell, canvas.width, line);
    pen.fillStyle = '#8fa2ff80';
    for (let x = 0; x < width && !still; x++) pen.fillRect((x + 0.2) * cell, 2 * cell, 0.6 * cell, line);
    for (let i = 0; i < well.cells.length; i++) {
      const letter = well.cells[i], code = well.cells.charCodeAt(i);
      const x = i % width * cell, y = (rows - 1 - Math.floor(i / width)) * cell;
      if (letter === '*') {
        block(pen, tiles - 1, 1, x, y, cell);
        pen.fillStyle = '#d8f2ffa8';
        pen.fillRect(x + line, y + line, cell - 2 * line, cell - 2 * line);
      } else if (letter === '!') {
        pen.strokeStyle = '#ff3d5a';
        pen.lineWidth = cell / 7;
        const arm = cell / 2;
        pen.stroke(new Path2D(`M${x + arm / 2} ${y + arm / 2}l${arm} ${arm}m0 ${-arm}l${-arm} ${arm}`));
      } else if (letter >= 'a') {
        block(pen, (code - 97) % tiles, letter >= 'i' ? 2 : 1, x, y, cell);
      } else if (letter >= 'A') {
        pen.globalAlpha = letter >= 'I' ? 0.35 : 1;
        block(pen, out ? tiles - 1 : (code - 65) % tiles, 0, x, y, cell);
        pen.globalAlpha = 1;
      }
    }
    pen.fillStyle = '#ff3d5a';
    pen.fillRect(0, canvas.height - (well.incoming ?? 0) * cell, cell / 5, canvas.height);
  }

  // A preview is its tile times 65536, and a bit for each cell of a box of four by four.
  function paintPreviews(canvas, previews, slots) {
    const { pen, cell } = fit(canvas, 5, 3 * slots);
    previews.slice(0, slots).forEach((preview, slot) => {
      const cells = [...Array(16).keys()].filter(bit => preview & 1 << bit).map(bit => [bit % 4, bit >> 2]);
      const [across, down] = [0, 1].map(axis => Math.max(...cells.map(at => at[axis])) + 1);
      const size = down > 2 ? cell * 0.7 : cell;
      for (const [x, y] of cells) {
        block(pen, (preview >> 16) - 1, 1, 2.5 * cell + (x - across / 2) * size,
          (3 * slot + 1.5) * cell + (y - down / 2) * size, size);
      }
    });
  }

  const resizes = new ResizeObserver(entries => entries.forEach(entry => entry.target.paint()));
  const empty = { name: '', rows: 20, cells: '', score: 0, lines: 0, level: 0, ticks: 0 };

  class Well extends HTMLElement {
    connectedCallback() {
      if (!this.parts) {
        this.replaceChildren();
        const name = add(add(this, 'div', 'plate'), 'bdi'), pit = add(this, 'div', 'pit'), side = add(this, 'div', 'side');
        const box = () => {
          const box = add(side, 'div', 'box');
          box.setAttribute('aria-hidden', 'true');
          return { box, label: add(box, 'span'), canvas: add(box, 'canvas') };
        };
        this.parts = { name, stack: add(pit, 'canvas'), banner: add(pit, 'div', 'banner'), next: box(), hold: box() };
        this.parts.gauges = add(side, 'dl');
        this.parts.stack.setAttribute('role', 'img');
      }
      resizes.observe(this);
      if (this.hasAttribute('cabinet')) follow();
      else if (this.hasAttribute('picture')) this.show(JSON.parse(this.getAttribute('picture')));
    }

    disconnectedCallback() {
      resizes.unobserve(this);
      if (this.hasAttribute('cabinet')) follow();
    }

    receive(games) {
      const seat = Number(this.getAttribute('seat')), mine = well => seat ? well.seat === seat : well.seat;
      const game = games.find(game => game.wells.some(mine));
      this.show(game?.wells.find(mine), game);
    }

    show(well, game) {
      this.well = well;
      this.game = game;
      this.paint();
    }

    paint() {
      if (!this.parts) return;
      const well = this.well ?? empty, parts = this.parts, name = this.getAttribute('name') ?? well.name;
      write(parts.name, name);
      write(parts.banner, say(well.banner));
      parts.banner.dataset.kind = well.banner ?? '';
      parts.stack.setAttribute('aria-label', this.getAttribute('told') ?? (say('well', { name }) || name || '…'));
      this.style.setProperty('--rows', well.rows + 2);
      paintStack(parts.stack, well, this.classList.contains('still'));
      if (this.classList.contains('small')) return;
      for (const [key, previews] of [['next', (well.next ?? []).filter(Boolean)], ['hold', well.hold ? [well.hold] : []]]) {
        const { box, label, canvas } = parts[key];
        box.hidden = previews.length === 0;
        write(label, say(key));
        if (!box.hidden) paintPreviews(canvas, previews, Math.min(previews.length, well.rows < 18 ? 1 : 3));
      }
      const figures = this.game ? gauges(well, this.game) : [];
      while (parts.gauges.children.length > figures.length) parts.gauges.lastChild.remove();
      figures.forEach(([key, value], i) => {
        const gauge = parts.gauges.children[i] ?? add(parts.gauges, 'div', 'box');
        write(gauge.children[0] ?? add(gauge, 'dt'), say(key));
        write(gauge.children[1] ?? add(gauge, 'dd'), value);
        gauge.classList.toggle('long', value.length > 7);
      });
    }
  }

  class Game extends HTMLElement {
    connectedCallback() { if (this.hasAttribute('cabinet')) follow(); }
    disconnectedCallback() { if (this.hasAttribute('cabinet')) follow(); }

    receive(games) {
      const game = games[Number(this.getAttribute('game'))];
      if (game) this.show(game);
    }

    // show draws each well that is not the very one that it drew last. In a battle the rivals are small.
    show(game) {
      const large = game.wells.map(well => game.wells.length <= 2 || Boolean(well.seat));
      if (this.layout !== large.join()) {
        this.layout = large.join();
        this.replaceChildren();
        const row = add(this, 'div', 'wells'), small = large.filter(is => !is).length;
        const rivals = document.createElement('div'), columns = Math.ceil(small / 3);
        rivals.className = 'rivals';
        this.wells = large.map(is => add(is ? row : rivals, 'bitfall-well', is ? '' : 'small'));
        if (small) row.append(rivals);
        this.style.setProperty('--columns', columns);
        this.style.setProperty('--across', 16 * (large.length - small) + 3.7 * columns);
      }
      this.style.setProperty('--down', game.wells[0].rows + 4.2);
      game.wells.forEach((well, side) => { if (this.wells[side].well !== well) this.wells[side].show(well, game); });
    }
  }

  class Lead extends HTMLElement {
    connectedCallback() { follow(); }

    update() {
      let around = this.parentElement;
      while (around && around.querySelectorAll('bitfall-well').length < 2) around = around.parentElement;
      const pair = [...around?.querySelectorAll('bitfall-well') ?? []].slice(0, 2);
      const [left, right] = pair.map(element => element.well && (element.well[this.getAttribute('by') ?? 'score'] ?? 0));
      if (left === undefined || right === undefined) {
        this.replaceChildren();
        return;
      }
      const figure = this.children[0] ?? add(this, 'span'), spoken = this.children[1] ?? add(this, 'span', 'unseen');
      const lead = numbers.format(Math.abs(left - right)), leader = pair[left > right ? 0 : 1];
      this.dataset.side = left === right ? '' : left > right ? 'left' : 'right';
      figure.setAttribute('aria-hidden', 'true');
      write(figure, left === right ? '=' : '+' + lead);
      write(spoken, left === right ? say('tied') : say('leads', { name: leader.parts.name.textContent, lead }));
    }
  }

  // One stream carries every cabinet on the page. It is opened again when they change.
  const latest = new Map(), selector = 'bitfall-well[cabinet], bitfall-game[cabinet]', mostCabinets = 8;
  const calm = matchMedia('(prefers-reduced-motion: reduce)');
  let stream, watched = '', followTimer, showTimer, shownAt = -Infinity;

  function showLatest() {
    showTimer = undefined;
    shownAt = performance.now();
    for (const element of all(selector)) {
      const games = latest.get(element.getAttribute('cabinet'));
      if (games && element.games !== games) element.receive(element.games = games);
    }
    all('bitfall-lead').forEach(lead => lead.update());
  }

  const handlers = {
    words(data) { words = JSON.parse(data); repaint(); },
    live(data) {
      const { cabinet, games } = JSON.parse(data);
      latest.set(cabinet, games ?? []);
      showTimer ??= setTimeout(showLatest, calm.matches ? shownAt + 1000 - performance.now() : 0);
    },
  };

  function follow() {
    clearTimeout(followTimer);
    followTimer = setTimeout(() => {
      const shown = document.hidden ? [] : all(selector).map(element => element.getAttribute('cabinet'));
      const cabinets = [...new Set(shown)].filter(Boolean).slice(0, mostCabinets).sort();
      for (const cabinet of latest.keys()) if (!cabinets.includes(cabinet)) latest.delete(cabinet);
      showLatest();
      if (cabinets.join('+') === watched) return;
      watched = cabinets.join('+');
      stream?.close();
      const language = new URLSearchParams(location.search).has('lang') ? '&lang=' + document.documentElement.lang : '';
      stream = watched ? bitfall.listen('/live?cabinets=' + watched + language, handlers) : null;
    });
  }

  document.addEventListener('visibilitychange', follow);
  customElements.define('bitfall-well', Well);
  customElements.define('bitfall-game', Game);
  customElements.define('bitfall-lead', Lead);
  return { clock, calm };
})();
