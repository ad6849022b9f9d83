import { Button, Dialog, Select, Switch, Theme } from "@radix-ui/themes";
import "@radix-ui/themes/styles.css";
import { Slider, unstable_OneTimePasswordField as Code } from "radix-ui";
import { CITIES, FRUITS, GRID, SIZES } from "./shared/form.js";
import { Field, render, useModel } from "./shared/react.jsx";

function Choice({ label, options, value, onChange }) {
  return (
    <Field label={label}>
      <Select.Root value={value ?? ""} onValueChange={onChange}>
        <Select.Trigger id={label} placeholder="Choose" />
        <Select.Content>
          {options.map((option) => (
            <Select.Item key={option} value={option}>
              {option}
            </Select.Item>
          ))}
        </Select.Content>
      </Select.Root>
    </Field>
  );
}

// The themed slider cannot name its thumbs, so this is the primitive.
function Range({ labels, ...props }) {
  const thumb = { display: "block", width: 20, height: 20, borderRadius: 10, background: "navy" };
  return (
    <Slider.Root
      style={{ position: "relative", display: "flex", alignItems: "center", height: 20 }}
      {...props}
    >
      <Slider.Track style={{ flexGrow: 1, height: 4, background: "silver" }} />
      {labels.map((label) => (
        <Slider.Thumb key={label} aria-label={label} style={thumb} />
      ))}
    </Slider.Root>
  );
}

function App() {
  const [model, set] = useModel("fruit city size volume price alerts code");
  const bind = (field) => ({ value: model[field], onChange: set(field) });
  return (
    <Theme style={{ ...GRID, minHeight: 0 }}>
      <Choice label="Fruit" options={FRUITS} {...bind("fruit")} />
      <Choice label="City" options={CITIES} {...bind("city")} />
      <Range
        labels={["Volume"]}
        value={[model.volume]}
        onValueChange={([value]) => set("volume")(value)}
      />
      <Range
        labels={["Lowest price", "Highest price"]}
        value={model.price}
        onValueChange={set("price")}
      />
      <Field label="Alerts">
        <Switch id="Alerts" checked={model.alerts} onCheckedChange={set("alerts")} />
      </Field>
      <Code.Root aria-label="Code" value={model.code} onValueChange={set("code")}>
        {[0, 1, 2, 3, 4, 5].map((index) => (
          <Code.Input key={index} style={{ width: 32 }} />
        ))}
        <Code.HiddenInput />
      </Code.Root>
      <Dialog.Root>
        <Dialog.Trigger>
          <Button>Choose a size</Button>
        </Dialog.Trigger>
        <Dialog.Content aria-describedby={undefined}>
          <Dialog.Title>Order</Dialog.Title>
          <Choice label="Size" options={SIZES} {...bind("size")} />
        </Dialog.Content>
      </Dialog.Root>
    </Theme>
  );
}

render(<App />);
