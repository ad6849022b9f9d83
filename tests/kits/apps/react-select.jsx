import { useRef } from "react";
import Select from "react-select";
import Creatable from "react-select/creatable";
import { CITIES, COLOURS, FRUITS, GRID, SIZES, labelled } from "./shared/form.js";
import { Field, render, useModel } from "./shared/react.jsx";

function App() {
  const [model, set] = useModel("fruit city colours size tags");
  const dialog = useRef();
  function choice(Kind, label, options, props) {
    const field = label.toLowerCase();
    const isMulti = Array.isArray(model[field]);
    return (
      <Field label={label}>
        <Kind
          inputId={label}
          options={labelled(options)}
          isMulti={isMulti}
          value={labelled([model[field] ?? []].flat())}
          onChange={(chosen) => set(field)(isMulti ? chosen.map((one) => one.value) : chosen.value)}
          {...props}
        />
      </Field>
    );
  }
  return (
    <div style={GRID}>
      {choice(Select, "Fruit", FRUITS, { isSearchable: false })}
      {choice(Select, "City", CITIES)}
      {choice(Select, "Colours", COLOURS)}
      {choice(Creatable, "Tags", [])}
      <button onClick={() => dialog.current.showModal()}>Choose a size</button>
      <dialog ref={dialog} aria-label="Order" style={{ width: 400, height: 240 }}>
        {choice(Select, "Size", SIZES)}
      </dialog>
    </div>
  );
}

render(<App />);
