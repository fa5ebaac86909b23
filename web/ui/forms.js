// Fields of forms, each with its label.

import { h } from "./dom.js";

/** @import { Child, Props } from "./dom.js" */
/** @typedef {{ target: HTMLInputElement }} FieldEvent */

/**
 * A few choices side by side.
 * @template T
 * @param {string} label It must be the only one of its kind on the page.
 * @param {[T, Child][]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} choose
 */
export function choice(label, options, chosen, choose) {
  const radios = options.map(([value, text]) => {
    const props = { type: "radio", name: label, checked: value === chosen };
    const radio = h("input", { ...props, onchange: () => choose(value) });
    return h("label", null, radio, h("span", null, text));
  });
  return h("fieldset.field", null, h("legend", null, label), h(".choice", null, radios));
}

/**
 * A list that drops down.
 * @template T
 * @param {string} label
 * @param {[T, string][]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} choose
 */
export function select(label, options, chosen, choose) {
  const value = `${options.findIndex(([value]) => value === chosen)}`;
  /** @param {FieldEvent} event */
  const onchange = ({ target }) => {
    const option = options[Number(target.value)];
    return option && choose(option[0]);
  };
  const items = options.map(([, text], index) => h("option", { value: `${index}` }, text));
  return h("label.field", null, h("span", null, label), h("select", { value, onchange }, items));
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => unknown} change Called at every key.
 * @param {Props} [props] With `rows`, it takes several lines.
 */
export function textField(label, value, change, props = {}) {
  const oninput = (/** @type {FieldEvent} */ { target }) => change(target.value);
  const input = h(props.rows ? "textarea" : "input", { value, oninput, ...props });
  return h("label.field", null, h("span", null, label), input);
}

/**
 * A switch.
 * @param {Child} label
 * @param {boolean} checked
 * @param {(isOn: boolean) => unknown} change
 */
export function toggle(label, checked, change) {
  const onchange = (/** @type {FieldEvent} */ { target }) => change(target.checked);
  const input = h("input", { type: "checkbox", role: "switch", checked, onchange });
  return h("label.toggle", null, input, h("span", null, label));
}

/**
 * A button that asks for files.
 * @param {string} label
 * @param {(files: File[]) => unknown} take
 * @param {Props} [props] Those of the input, such as `multiple`.
 */
export function fileButton(label, take, props) {
  /** @param {FieldEvent} event */
  const onchange = ({ target }) => {
    const files = [...(target.files ?? [])];
    // Otherwise the same file could not be chosen twice.
    target.value = "";
    return files.length > 0 && take(files);
  };
  return h("label.button", null, h("input.unseen", { type: "file", onchange, ...props }), label);
}

/**
 * A form that Enter sends.
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return submit();
  };
  return h("form.stack", { onsubmit }, children);
}

/**
 * @param {string} label
 * @param {Props} [props]
 */
export function submitButton(label, props) {
  return h("button.button.primary", { type: "submit", ...props }, label);
}
