import "preact";

declare module "preact" {
  interface HTMLAttributes<RefType extends EventTarget = EventTarget> {
    /** One Tab stop, with the arrow keys inside it. A browser that lacks it keeps a stop for each. */
    focusgroup?: "toolbar inline block wrap";
  }
}
