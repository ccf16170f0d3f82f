// Signs a known phone in without a tap, and keeps the cabinet waiting while a new player types.
'use strict';

(() => {
  const form = document.getElementById('sign-in');
  const leastGap = 5000; // between two signs of life, in milliseconds
  let sent = false, told = Date.now();

  // A second tap would make a second player.
  form.addEventListener('submit', event => {
    if (sent) event.preventDefault();
    sent = true;
  });
  addEventListener('pageshow', event => { if (event.persisted) sent = false; });

  // A page that is only being made ready must not use the code up.
  function sendIfSeen() {
    if ('atOnce' in form.dataset && !document.hidden && !document.prerendering) {
      delete form.dataset.atOnce;
      form.requestSubmit();
    }
  }
  document.addEventListener('visibilitychange', sendIfSeen);
  document.addEventListener('prerenderingchange', sendIfSeen);
  sendIfSeen();

  let waiting;
  function stillHere() {
    waiting ??= setTimeout(async () => {
      waiting = null;
      told = Date.now();
      const answer = await fetch(form.action + '/typing', { method: 'POST' }).catch(() => null);
      document.getElementById('dead').hidden = answer?.status !== 410;
    }, told + leastGap - Date.now());
  }
  form.addEventListener('input', stillHere);
  form.addEventListener('pointerdown', stillHere);
})();
