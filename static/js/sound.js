// Synthesizes the sounds of dice, chips and a win from noise and sine waves. Sound is off by default.
import { setting } from "./settings.js";

let audio;

// Plays a sound after `delay` seconds, and fades it out over `length` seconds. `makeSource` returns the
// source node and, if the sound is filtered, the filter's node.
function play(makeSource, delay, length, volume) {
  if (!setting("sound")) return;
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + delay;
  const gain = new GainNode(audio);
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + length);
  const [source, output = source] = makeSource();
  output.connect(gain).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

function knock(frequency, delay, volume) {
  const filteredNoise = () => {
    const buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
    buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
    const noise = new AudioBufferSourceNode(audio, { buffer });
    return [noise, noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 4 }))];
  };
  play(filteredNoise, delay, 0.07, volume);
}

const tone = (frequency, delay) => play(() => [new OscillatorNode(audio, { frequency })], delay, 0.35, 0.12);

export const sounds = {
  chip() {
    knock(3800, 0, 1.4);
    knock(4600, 0.045, 0.8);
  },
  dice(seconds) {
    [0.3, 0.36, 0.58, 0.64, 0.8, 0.92].forEach((time, index) => {
      knock(900 + 240 * index, time * seconds, 2.4 - 0.3 * index);
    });
  },
  win() {
    [659, 784, 1047].forEach((frequency, index) => tone(frequency, 0.08 * index));
  },
  loss() {
    [0, 0.05, 0.1, 0.15].forEach((time) => knock(2400 - 8000 * time, time, 0.9));
  },
};

// Turning sound on plays a sample. This also unlocks audio, which a browser allows only after a tap.
document.addEventListener("change", ({ target }) => {
  if (target.dataset.setting === "sound") sounds.chip();
});
