import {
  DndContext,
  KeyboardSensor,
  PointerSensor,
  closestCenter,
  useSensor,
  useSensors,
} from "@dnd-kit/core";
import {
  SortableContext,
  sortableKeyboardCoordinates,
  useSortable,
  verticalListSortingStrategy,
} from "@dnd-kit/sortable";
import { CSS } from "@dnd-kit/utilities";
import { useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import { LISTS, app, moved } from "./shared/lists.js";

function Item({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { transform: CSS.Translate.toString(transform), transition };
  return (
    <li ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id}
    </li>
  );
}

function App() {
  const [saved, setSaved] = useState(LISTS);
  const [lists, setLists] = useState(LISTS);
  const justMoved = useRef(false);
  window.model = () => saved;
  const sensors = useSensors(
    useSensor(PointerSensor, { activationConstraint: { distance: 5 } }),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  );
  const listOf = ({ id }) => Object.keys(lists).find((list) => lists[list].includes(id));
  const onto = (active, over) =>
    moved(lists, active.id, listOf(over), lists[listOf(over)].indexOf(over.id));
  // An item joins another list as it passes over it, and takes its final place when dropped.
  function onDragOver({ active, over }) {
    if (!over || listOf(over) === listOf(active) || justMoved.current) return;
    // The move changes the layout, which could send the item to and fro without end.
    justMoved.current = true;
    requestAnimationFrame(() => (justMoved.current = false));
    setLists(onto(active, over));
  }
  function onDragEnd({ active, over }) {
    const next = over ? onto(active, over) : saved;
    setLists(next);
    setSaved(next);
  }
  return (
    <DndContext
      sensors={sensors}
      collisionDetection={closestCenter}
      onDragOver={onDragOver}
      onDragEnd={onDragEnd}
      onDragCancel={() => setLists(saved)}
    >
      {Object.entries(lists).map(([list, names]) => (
        <SortableContext key={list} items={names} strategy={verticalListSortingStrategy}>
          <ul aria-label={list}>
            {names.map((name) => (
              <Item key={name} id={name} />
            ))}
          </ul>
        </SortableContext>
      ))}
    </DndContext>
  );
}

createRoot(app).render(<App />);
