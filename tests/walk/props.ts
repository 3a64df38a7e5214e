// What the walker has to hand: text to type, files to open and links to follow.
import { readFileSync } from "node:fs";
import { quietmote } from "../harness.js";

/** Most settings take some of these, and none of them makes a long run. */
export const GOOD_TEXT = ["1", "2", "3", "4", "5", "8", "12", "30", "0.5", "0,25", "10%", "1, 2"];
export const BAD_TEXT = ["", "0", "-1", "1e99", "99999999999", "1e-300", "NaN", "<b>é😀", "3..1"];

export const KEYS = [
  ..."Space ArrowLeft ArrowRight ArrowUp ArrowDown Shift+ArrowLeft Home End PageUp".split(" "),
  ..."PageDown Control+z Control+Shift+z Tab Escape , . p n [ ] k w g c + - l ?".split(" "),
];

export const SCREENS = [
  { width: 1366, height: 768 },
  { width: 1920, height: 1080 },
  { width: 820, height: 1100 },
  { width: 375, height: 667 },
  { width: 640, height: 240 },
];

const example = (name: string) => readFileSync(`examples/${name}`, "utf8");
const walkers = Array.from({ length: 600 }, (_, row) => {
  const [node, second] = [row % 6, Math.floor(row / 6) * 5];
  return `${second},n${node},${40 * node + (second % 70)},${(second * node) % 90}`;
});

export const FILES: Record<string, string> = {
  "office.csv": example("office.csv"),
  "office-positions.csv": example("office-positions.csv"),
  "greenhouse.csv": example("greenhouse.csv"),
  "office.toml": example("office.toml"),
  "duty.toml": example("duty.toml"),
  "walkers.csv": ["time,id,x,y", ...walkers].join("\n"),
  "cut.csv": example("greenhouse.csv").slice(0, 333),
  "short.csv": "epoch,a,b,c\n0,1,2,3\n1,2,3,4\n",
  "typo.csv": "epoch,a,b\n0,1,2\n1,2O.5,3\n",
  "empty.csv": "",
  "photo.png": "\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
  "unknown.toml": 'version = 1\nlab = "topk"\ncolour = 3\n',
};

const link = (name: string, ...sets: string[]) =>
  quietmote("link", `examples/${name}.toml`, ...sets.map((set) => `--set=${set}`));

export const links = (): Record<string, string> => ({
  topk: link("opening", "trace.nodes=16", "trace.epochs=300"),
  office: link("office"),
  duty: link("duty", "trace.epochs=300"),
  reconstruct: link("reconstruct"),
  mobile: link("mobile", "mobile.nodes=15", "mobile.duration_s=400"),
  sweep: link("opening", "trace.nodes=9", "trace.epochs=200", "sweep.seed=[1,2,3]"),
  homework: "#lesson=homework",
  damaged: link("office").slice(0, -20),
});
