/** Stands in for Jupyter's model of a widget, on a page that has no Jupyter. */

type State = Record<string, unknown>;
type Listener = () => void;

export class PlainModel {
  private readonly events = new EventTarget();
  private unsaved: State = {};

  constructor(
    private readonly state: State,
    /** Takes a message for Python, in the widgets' protocol. */
    private readonly post: (data: object) => void = () => {},
  ) {}

  get(name: string): unknown {
    return this.state[name];
  }

  /** All values are set before any listener hears of one. */
  update(state: State): void {
    const isNew = (name: string) => JSON.stringify(state[name]) !== JSON.stringify(this.get(name));
    const changed = Object.keys(state).filter(isNew);
    Object.assign(this.state, state);
    for (const name of changed) this.events.dispatchEvent(new Event(`change:${name}`));
  }

  set(name: string, value: unknown): void {
    this.unsaved[name] = value;
    this.update({ [name]: value });
  }

  save_changes(): void {
    this.post({ method: "update", state: this.unsaved });
    this.unsaved = {};
  }

  send(content: object): void {
    this.post({ method: "custom", content });
  }

  /** The model as one view has it: its listeners go when the view does. */
  seenUntil(signal: AbortSignal): object {
    return {
      get: this.get.bind(this),
      set: this.set.bind(this),
      save_changes: this.save_changes.bind(this),
      send: this.send.bind(this),
      on: (event: string, listener: Listener) =>
        this.events.addEventListener(event, listener, { signal }),
      off: (event: string, listener: Listener) => this.events.removeEventListener(event, listener),
    };
  }
}
