// What every page shares. Pages work without it; it keeps them up to date.
'use strict';

const bitfall = (() => {
  const silence = 25000; // two heartbeats and a half, in milliseconds
  const longestWait = 5000;
  const lost = new Set();
  // To load the answer to a form again would send the form again, so only its parts are kept up to date.
  const posted = 'posted' in document.documentElement.dataset;
  const reload = () => { if (!posted) location.reload(); };

  function mark(stream, isLost) {
    if (isLost) lost.add(stream); else lost.delete(stream);
    document.getElementById('offline').hidden = lost.size === 0;
  }

  // listen follows a stream of events for ever. An EventSource alone gives up at an error page, and never notices a
  // hub that was switched off at the wall.
  function listen(address, handlers) {
    let source, timer, failures = 0;
    const stream = { close() { clearTimeout(timer); source.close(); mark(stream, false); } };
    const after = (wait, act) => { clearTimeout(timer); timer = setTimeout(act, wait); };
    function retry() {
      source.close();
      if (++failures > 2) mark(stream, true);
      if (handlers.lost) handlers.lost();
      after(Math.min(250 * 2 ** failures, longestWait) * (0.5 + Math.random() / 2), open);
    }
    function open() {
      source = new EventSource(address);
      source.onerror = retry;
      after(silence, retry);
      source.addEventListener('beat', event => {
        failures = 0;
        mark(stream, false);
        after(silence, retry);
        if (event.data !== document.documentElement.dataset.release && !posted) upgrade();
      });
      for (const name of Object.keys(handlers)) source.addEventListener(name, event => handlers[name](event.data));
    }
    open();
    return stream;
  }

  async function fetchPage() {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), silence);
    try {
      const answer = await fetch(location.href, { headers: { 'Bitfall-Refresh': '1' }, signal: abort.signal });
      if (answer.status >= 500 || answer.status === 429) return null;
      return new DOMParser().parseFromString(await answer.text(), 'text/html');
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  // upgrade loads a newer hub's page, once it is known to be there: a browser's own error page would never come back.
  async function upgrade() {
    const release = (await fetchPage())?.documentElement.dataset.release;
    if (release && release !== document.documentElement.dataset.release && !edited(document)) reload();
  }

  // edited reports whether replacing an element would lose what someone has typed or chosen.
  function edited(element) {
    return [...element.querySelectorAll('input, textarea, select')].some(field =>
      field.dataset.edited || field === document.activeElement);
  }

  // replace gives an element the content of another. Focus and open <details> stay where they were, and so does any
  // element with an id and data-keep.
  const shown = new WeakMap();
  function replace(element, fresh) {
    const html = fresh.innerHTML;
    if ((shown.get(element) ?? element.innerHTML) === html) return;
    shown.set(element, html);
    const stops = () => [...element.querySelectorAll('a[href], button, summary, [tabindex]')];
    const key = stop => stop.id || [stop.getAttribute('href'), stop.form?.getAttribute('action'), stop.value,
      stop.textContent].join();
    const focus = element.contains(document.activeElement) ? document.activeElement : null;
    const place = stops().indexOf(focus);
    const open = [...element.querySelectorAll('details[open] > summary')].map(key);
    for (const kept of element.querySelectorAll('[data-keep][id]')) {
      fresh.querySelector('#' + CSS.escape(kept.id))?.replaceWith(kept);
    }
    element.replaceChildren(...fresh.childNodes);
    for (const summary of element.querySelectorAll('summary')) {
      if (open.includes(key(summary))) summary.parentElement.open = true;
    }
    if (focus) {
      const now = stops();
      const same = now[place] && key(now[place]) === key(focus) ? now[place] : now.find(s => key(s) === key(focus));
      same?.focus({ preventScroll: true });
    }
    element.dispatchEvent(new CustomEvent('refreshed', { bubbles: true }));
  }

  let fetching = false, again = false, sentAt = 0, later;
  async function refresh() {
    if (fetching) { again = true; return; }
    fetching = true;
    clearTimeout(later);
    const page = await fetchPage();
    let behind = !page;
    for (const element of page ? document.querySelectorAll('[data-refresh]') : []) {
      const fresh = page.getElementById(element.id);
      if (edited(element)) behind = true;
      else if (fresh) replace(element, fresh);
      else if (Date.now() - sentAt < silence) behind = true; // a reload would cut off the form that changed it
      else if (page.documentElement.dataset.release) reload(); // it has become another page
    }
    fetching = false;
    if (again) { again = false; refresh(); } else if (behind) later = setTimeout(refresh, longestWait);
  }

  // whileSeen keeps a stream open only while its tab is in view, since a browser allows a host six connections.
  function whileSeen(address, handlers) {
    let stream = null;
    const follow = () => {
      stream?.close();
      stream = document.hidden ? null : listen(address, handlers);
    };
    document.addEventListener('visibilitychange', follow);
    follow();
  }

  const topics = new Set([...document.querySelectorAll('[data-refresh]')].flatMap(e => e.dataset.refresh.split(' ')));
  if (topics.size > 0) {
    whileSeen('/changes?topics=' + encodeURIComponent([...topics].join(' ')), { changed: refresh });
  }

  document.addEventListener('input', event => { event.target.dataset.edited = 'yes'; });
  document.addEventListener('submit', event => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
    else sentAt = Date.now();
  });
  document.addEventListener('keydown', event => {
    const menu = document.querySelector('.languages[open]');
    if (event.key === 'Escape' && menu) { menu.open = false; menu.firstElementChild.focus(); }
  });

  return { listen, whileSeen, replace, refresh };
})();
