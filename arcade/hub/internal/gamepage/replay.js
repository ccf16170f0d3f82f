// Plays a game's replay. The hub runs the engine, and sends what it shows in reels of ten seconds.
'use strict';

(() => {
  const reelTicks = 600, ticksPerSecond = 60, keptReels = 6, retryWait = 2000;
  const [player, play, position, speed, elapsed, stalled] =
    ['replay', 'play', 'position', 'speed', 'elapsed', 'stalled'].map(id => document.getElementById(id));
  const screen = player.querySelector('bitfall-game');
  const reels = new Map();
  let tick = 0, length = null, playing = false, fetching = false, lastTime = null, scheduled = false;

  // One reel is fetched at a time, so dragging the slider asks only for where it has got to.
  async function load(number) {
    if (fetching || reels.has(number)) return;
    fetching = true;
    try {
      const language = new URLSearchParams(location.search).has('lang') ? '&lang=' + document.documentElement.lang : '';
      const answer = await fetch(player.dataset.frames + '?reel=' + number + language);
      if (!answer.ok) throw new Error(answer.statusText);
      reels.set(number, await answer.json());
      if (reels.size > keptReels) reels.delete(reels.keys().next().value);
      length = reels.get(number).length;
      position.max = Math.ceil(length / ticksPerSecond);
      stalled.hidden = true;
    } catch {
      stalled.hidden = false;
      await new Promise(resume => setTimeout(resume, retryWait));
    }
    fetching = false;
    schedule();
  }

  function schedule() {
    if (!scheduled) requestAnimationFrame(step);
    scheduled = true;
  }

  function step(time) {
    scheduled = false;
    // A tab that was out of sight takes up where it left off.
    if (playing && lastTime !== null) tick += Math.min(time - lastTime, 250) / 1000 * ticksPerSecond * speed.value;
    lastTime = null;
    if (length !== null && tick >= length) {
      tick = length;
      setPlaying(false);
    }
    const number = Math.floor(tick / reelTicks), reel = reels.get(number);
    if (!reel) {
      load(number);
      return;
    }
    const shown = [];
    for (const frame of reel.frames) if (frame.tick <= tick) shown[frame.side] = frame.well;
    screen.show({ ranking: reel.ranking, wells: shown });
    const told = wells.clock(tick) + ' / ' + wells.clock(length);
    position.value = tick === length ? position.max : Math.floor(tick / ticksPerSecond);
    if (elapsed.textContent !== told) position.setAttribute('aria-valuetext', elapsed.textContent = told);
    if (playing) {
      if ((number + 1) * reelTicks <= length) load(number + 1);
      lastTime = time;
      schedule();
    }
  }

  function setPlaying(is) {
    playing = is;
    play.classList.toggle('playing', is);
    play.setAttribute('aria-label', is ? play.dataset.pause : play.dataset.play);
  }

  function seek(to) {
    tick = to;
    lastTime = null;
    schedule();
  }

  function toggle() {
    setPlaying(!playing);
    seek(playing && tick === length ? 0 : tick);
  }

  play.addEventListener('click', toggle);
  screen.addEventListener('click', toggle);
  position.addEventListener('input', () => seek(position.value * ticksPerSecond));
  document.addEventListener('click', event => {
    const watch = event.target.closest('[data-tick]');
    if (!watch) return;
    setPlaying(true);
    seek(Number(watch.dataset.tick));
    play.focus({ preventScroll: true });
    player.scrollIntoView({ block: 'nearest', behavior: wells.calm.matches ? 'auto' : 'smooth' });
  });

  setPlaying(!wells.calm.matches);
  schedule();
})();
