// The controls that a finger works: a button, a cross and a stick.

/** A finger's place, from -1 to 1 across the element. */
interface Place {
  x: number;
  y: number;
}

export interface Switch {
  title: string;
  set: (pressed: boolean) => void;
}

/** Nearer to the middle than this, a finger presses no arm and moves no stick. */
const DEAD_ZONE = 0.2;
/** A stick is all the way out from here. */
const EDGE = 0.7;
/** An arm is pressed within 60° of its direction, so the diagonals are narrower than the arms. */
const SLANT = Math.tan(Math.PI / 6);
const ARMS = ["left", "right", "up", "down"];

/** Each element that a finger is on, with the way to let go of it. */
const holds = new Map<HTMLElement, () => void>();

export function releaseAll(within: HTMLElement): void {
  for (const [element, release] of holds) if (within.contains(element)) release();
}

/** Follows one finger at a time. `moved` gets nothing when it lifts. */
function follow(element: HTMLElement, moved: (place?: Place) => void): void {
  let finger: number | undefined;
  const release = (): void => {
    finger = undefined;
    holds.delete(element);
    moved();
  };
  element.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (pointerId !== finger) return;
    const { left, top, width, height } = element.getBoundingClientRect();
    moved({ x: (2 * (clientX - left)) / width - 1, y: (2 * (clientY - top)) / height - 1 });
  };
  element.onpointerdown = (event) => {
    if (finger !== undefined) return;
    finger = event.pointerId;
    element.setPointerCapture(finger);
    holds.set(element, release);
    element.onpointermove?.(event);
  };
  element.onpointerup = element.onpointercancel = ({ pointerId }) => pointerId === finger && release();
}

function make(kind: string, title: string): HTMLElement {
  const element = document.createElement("div");
  element.className = kind;
  if (title) Object.assign(element, { role: "button", ariaLabel: title });
  return element;
}

function turn(element: HTMLElement, { set }: Switch, pressed: boolean): void {
  if (element.classList.contains("down") !== pressed) set(element.classList.toggle("down"));
}

/** Makes an element work as a button that is held. */
export function hold(element: HTMLElement, control: Switch): HTMLElement {
  follow(element, (place) => turn(element, control, place !== undefined));
  return element;
}

export function button(control: Switch): HTMLElement {
  const element = make("button", control.title);
  element.textContent = control.title;
  return hold(element, control);
}

/** Its arms are left, right, up and down. With `fourWay` only one is pressed at a time. */
export function cross(controls: (Switch | null)[], fourWay: boolean): HTMLElement {
  const element = make("cross", "");
  const arms = controls.flatMap((control, index) =>
    control ? [{ control, index, element: make(`arm to-${ARMS[index]}`, control.title) }] : [],
  );
  element.append(...arms.map((arm) => arm.element));
  const hasColumn = Boolean(controls[2] ?? controls[3]);
  element.classList.toggle("row", !hasColumn);
  follow(element, ({ x, y } = { x: 0, y: 0 }) => {
    if (!hasColumn) y = 0;
    const isPressed = (index: number): boolean => {
      const [push, across] = [[-x, x, -y, y][index] ?? 0, Math.abs(index < 2 ? y : x)];
      return push > (hasColumn ? DEAD_ZONE : 0) && push > across * (fourWay ? 1 : SLANT);
    };
    // Releases come first.
    for (const pressed of [false, true]) {
      for (const arm of arms) if (isPressed(arm.index) === pressed) turn(arm.element, arm.control, pressed);
    }
  });
  return element;
}

export function stick(title: string, lean: (x: number, y: number) => void): HTMLElement {
  const [element, knob] = [make("stick", title), make("knob", "")];
  knob.textContent = title;
  element.append(knob);
  follow(element, ({ x, y } = { x: 0, y: 0 }) => {
    const length = Math.hypot(x, y);
    const push = Math.min(Math.max((length - DEAD_ZONE) / (EDGE - DEAD_ZONE), 0), 1);
    const scale = push / Math.max(length, DEAD_ZONE);
    knob.style.translate = `${x * scale * 50}% ${y * scale * 50}%`;
    lean(x * scale, y * scale);
  });
  return element;
}
