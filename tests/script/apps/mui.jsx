// A settings page made of stock MUI parts. `window.saved` holds what the app believes.
import {
  Accordion, AccordionDetails, AccordionSummary, Alert, Autocomplete, Badge, Button, Card,
  CardActions, CardContent, Checkbox, Chip, Dialog, DialogActions, DialogContent, DialogTitle,
  Drawer, FormControl, FormControlLabel, IconButton, InputLabel, Menu, MenuItem, Radio, RadioGroup,
  Rating, Select, Slider, Snackbar, Switch, Tab, Tabs, TextField, Typography, createSvgIcon,
} from "@mui/material"; // prettier-ignore
import { useState } from "react";
import { createRoot } from "react-dom/client";

const MailIcon = createSvgIcon(<path d="M2 5h20v14H2z" />, "Mail");
const DeleteIcon = createSvgIcon(<path d="M6 7h12v14H6z" />, "Delete");
const CITIES = ["Chennai", "Delhi", "Kochi", "Kolkata", "Pune"];

function PlanSelect({ id, label, value, onChange }) {
  return (
    <FormControl sx={{ minWidth: 160 }}>
      <InputLabel id={id}>{label}</InputLabel>
      <Select labelId={id} label={label} value={value} onChange={(e) => onChange(e.target.value)}>
        {["Free", "Team", "Business"].map((plan) => (
          <MenuItem key={plan} value={plan}>
            {plan}
          </MenuItem>
        ))}
      </Select>
    </FormControl>
  );
}

function Profile({ state, set }) {
  return (
    <div role="tabpanel" aria-label="Profile">
      <TextField
        label="Email"
        required
        value={state.email}
        error={!state.email.includes("@")}
        helperText={state.email.includes("@") ? "" : "Enter a whole address"}
        onChange={(e) => set({ email: e.target.value })}
      />
      <TextField label="Notes" multiline onChange={(e) => set({ notes: e.target.value })} />
      <PlanSelect id="plan" label="Plan" value={state.plan} onChange={(plan) => set({ plan })} />
      <Autocomplete
        options={CITIES}
        sx={{ width: 300 }}
        onChange={(_, city) => set({ city })}
        renderInput={(params) => <TextField {...params} label="City" />}
      />
      <FormControlLabel
        label="Send me news"
        control={<Checkbox onChange={(_, news) => set({ news })} />}
      />
      <FormControlLabel
        label="Dark mode"
        control={<Switch onChange={(_, dark) => set({ dark })} />}
      />
      <RadioGroup row aria-label="Billing" defaultValue="Monthly">
        <FormControlLabel value="Monthly" label="Monthly" control={<Radio />} />
        <FormControlLabel value="Yearly" label="Yearly" control={<Radio />} />
      </RadioGroup>
      <Slider
        aria-label="Volume"
        onChange={(_, volume) => set({ volume })}
        defaultValue={30}
        valueLabelDisplay="auto"
        sx={{ width: 200 }}
      />
      <Rating name="stars" defaultValue={2} max={3} />
      <Chip label="Beta" onDelete={() => set({ beta: false })} />
      <Accordion>
        <AccordionSummary>Advanced</AccordionSummary>
        <AccordionDetails>
          <Button>Reset everything</Button>
        </AccordionDetails>
      </Accordion>
    </div>
  );
}

function Projects({ state, set }) {
  return state.projects.map((name) => (
    <Card key={name}>
      <CardContent>
        <Typography variant="h6">{name}</Typography>
        <Typography>Shared with your team</Typography>
      </CardContent>
      <CardActions>
        <IconButton onClick={() => set({ deleting: name })}>
          <DeleteIcon />
        </IconButton>
      </CardActions>
    </Card>
  ));
}

function DeleteDialog({ state, set }) {
  const { deleting, projects } = state;
  const remove = () =>
    set({ projects: projects.filter((name) => name !== deleting), deleting: "", toast: "Deleted" });
  return (
    <Dialog open={Boolean(deleting)} onClose={() => set({ deleting: "" })}>
      <DialogTitle>Delete {deleting}?</DialogTitle>
      <DialogContent>
        <PlanSelect
          id="next"
          label="Move to"
          value={state.next}
          onChange={(next) => set({ next })}
        />
      </DialogContent>
      <DialogActions>
        <Button onClick={() => set({ deleting: "" })}>Cancel</Button>
        <Button onClick={remove}>Delete</Button>
      </DialogActions>
    </Dialog>
  );
}

function App() {
  const [state, setState] = useState({
    tab: 0,
    email: "nobody",
    plan: "Free",
    next: "",
    projects: ["Apollo", "Borealis"],
  });
  const [anchor, setAnchor] = useState(null);
  const set = (change) => setState((old) => ({ ...old, ...change }));
  const choose = (chosen) => (set({ chosen }), setAnchor(null));
  window.saved = state;
  return (
    <main>
      <Typography variant="h4" component="h1">
        Settings
      </Typography>
      <IconButton onClick={() => set({ drawer: true })}>
        <Badge badgeContent={4}>
          <MailIcon />
        </Badge>
      </IconButton>
      <Button aria-haspopup="menu" onClick={(e) => setAnchor(e.currentTarget)}>
        Account
      </Button>
      <Menu anchorEl={anchor} open={Boolean(anchor)} onClose={() => setAnchor(null)}>
        <MenuItem onClick={() => choose("Export")}>Export</MenuItem>
        <MenuItem onClick={() => choose("Sign out")}>Sign out</MenuItem>
      </Menu>
      <Tabs value={state.tab} onChange={(_, tab) => set({ tab })}>
        <Tab label="Profile" />
        <Tab label="Projects" />
      </Tabs>
      {state.tab ? <Projects state={state} set={set} /> : <Profile state={state} set={set} />}
      <DeleteDialog state={state} set={set} />
      <Drawer open={Boolean(state.drawer)} onClose={() => set({ drawer: false })}>
        <Button onClick={() => set({ drawer: false })}>Mark all read</Button>
      </Drawer>
      <Snackbar open={Boolean(state.toast)}>
        <Alert onClose={() => set({ toast: "" })}>{state.toast}</Alert>
      </Snackbar>
    </main>
  );
}

createRoot(document.getElementById("app")).render(<App />);
