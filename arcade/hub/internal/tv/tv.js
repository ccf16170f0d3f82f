// Keeps the screen awake, where the browser allows it: over HTTPS, or on the hub's own machine.
'use strict';

(() => {
  const stayAwake = () => document.hidden || navigator.wakeLock?.request('screen').catch(() => {});
  document.addEventListener('visibilitychange', stayAwake);
  stayAwake();
})();
