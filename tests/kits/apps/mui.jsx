import {
  Autocomplete,
  Button,
  Dialog,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  MenuItem,
  Rating,
  Slider,
  Switch,
  TextField,
} from "@mui/material";
import { useState } from "react";
import { CITIES, COLOURS, FRUITS, GRID, SIZES } from "./shared/form.js";
import { render, useModel } from "./shared/react.jsx";

function Choice({ label, options, multiple, value, onChange }) {
  return (
    <TextField
      select
      fullWidth
      margin="dense"
      label={label}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      slotProps={{ select: { multiple } }}
    >
      {options.map((option) => (
        <MenuItem key={option} value={option}>
          {option}
        </MenuItem>
      ))}
    </TextField>
  );
}

function App() {
  const [model, set] = useModel("fruit city colours size volume price rating alerts tags");
  const [open, setOpen] = useState(false);
  const bind = (field) => ({ value: model[field], onChange: (_, value) => set(field)(value) });
  const input = (label) => (props) => <TextField {...props} label={label} />;
  return (
    <div style={GRID}>
      <Choice label="Fruit" options={FRUITS} value={model.fruit} onChange={set("fruit")} />
      <Choice
        label="Colours"
        multiple
        options={COLOURS}
        value={model.colours}
        onChange={set("colours")}
      />
      <Autocomplete options={CITIES} renderInput={input("City")} {...bind("city")} />
      <Autocomplete multiple freeSolo options={[]} renderInput={input("Tags")} {...bind("tags")} />
      <Slider aria-label="Volume" {...bind("volume")} />
      <Slider
        getAriaLabel={(index) => ["Lowest price", "Highest price"][index]}
        {...bind("price")}
      />
      <Rating role="radiogroup" aria-label="Rating" name="rating" {...bind("rating")} />
      <FormControlLabel
        label="Alerts"
        control={<Switch checked={model.alerts} onChange={bind("alerts").onChange} />}
      />
      <Button onClick={() => setOpen(true)}>Choose a size</Button>
      <Dialog open={open} onClose={() => setOpen(false)} fullWidth>
        <DialogTitle>Order</DialogTitle>
        <DialogContent>
          <Choice label="Size" options={SIZES} value={model.size} onChange={set("size")} />
        </DialogContent>
      </Dialog>
    </div>
  );
}

render(<App />);
