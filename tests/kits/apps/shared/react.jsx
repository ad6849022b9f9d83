import { useState } from "react";
import { createRoot } from "react-dom/client";
import { app, start } from "./form.js";

export const render = (element) => createRoot(app).render(element);

// Returns the state, which is also the page's model, and a maker of setters.
export function useModel(fields) {
  const [model, setModel] = useState(start(fields));
  window.model = () => model;
  return [model, (field) => (value) => setModel((old) => ({ ...old, [field]: value }))];
}

export function Field({ label, children }) {
  return (
    <div>
      <label htmlFor={label} id={`${label}-label`} style={{ display: "block" }}>
        {label}
      </label>
      {children}
    </div>
  );
}
