import { h } from "../lib/dom.js";

/** The logo, a lamp that is also a speech bubble, and the name. */
export const brand = () =>
  h("a.brand", { href: "/" }, h("img", { src: "/assets/shared/logo.svg", alt: "", width: 30, height: 30 }), "Sahayak");
