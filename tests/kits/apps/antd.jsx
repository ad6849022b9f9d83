import { Button, DatePicker, Form, Input, Modal, Rate, Select, Slider, Switch, Tree } from "antd";
import "antd/dist/reset.css";
import dayjs from "dayjs";
import { useState } from "react";
import { CITIES, COLOURS, FRUITS, GRID, SIZES, TREE, labelled, leaves } from "./shared/form.js";
import { render, useModel } from "./shared/react.jsx";

const Item = ({ label, children }) => (
  <Form.Item label={label} htmlFor={label} style={{ margin: 0 }}>
    {children}
  </Form.Item>
);

function App() {
  const [model, set] = useModel(
    "fruit city colours size date volume price rating alerts folders code tags",
  );
  const [open, setOpen] = useState(false);
  const bind = (field) => ({ value: model[field], onChange: set(field) });
  return (
    <Form style={GRID}>
      <Item label="Fruit">
        <Select id="Fruit" options={labelled(FRUITS)} {...bind("fruit")} />
      </Item>
      <Item label="City">
        <Select id="City" showSearch options={labelled(CITIES)} {...bind("city")} />
      </Item>
      <Item label="Colours">
        <Select id="Colours" mode="multiple" options={labelled(COLOURS)} {...bind("colours")} />
      </Item>
      <Item label="Tags">
        <Select id="Tags" mode="tags" {...bind("tags")} />
      </Item>
      <Item label="Date">
        <DatePicker
          id="Date"
          value={model.date && dayjs(model.date)}
          onChange={(day) => set("date")(day && day.format("YYYY-MM-DD"))}
        />
      </Item>
      <Item label="Alerts">
        <Switch id="Alerts" {...bind("alerts")} />
      </Item>
      <Item label="Volume">
        <Slider ariaLabelForHandle="Volume" {...bind("volume")} />
      </Item>
      <Item label="Price">
        <Slider range ariaLabelForHandle={["Lowest price", "Highest price"]} {...bind("price")} />
      </Item>
      <Item label="Rating">
        <Rate aria-label="Rating" {...bind("rating")} />
      </Item>
      <Item label="Code">
        <Input.OTP aria-label="Code" length={6} {...bind("code")} />
      </Item>
      <Tree
        aria-label="Folders"
        checkable
        defaultExpandAll
        treeData={TREE}
        checkedKeys={model.folders}
        onCheck={(keys) => set("folders")(leaves(keys))}
      />
      <Button onClick={() => setOpen(true)}>Choose a size</Button>
      <Modal title="Order" open={open} onOk={() => setOpen(false)} onCancel={() => setOpen(false)}>
        <Item label="Size">
          <Select id="Size" options={labelled(SIZES)} {...bind("size")} />
        </Item>
      </Modal>
    </Form>
  );
}

render(<App />);
