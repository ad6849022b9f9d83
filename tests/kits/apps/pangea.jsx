import { DragDropContext, Draggable, Droppable } from "@hello-pangea/dnd";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { LISTS, app, moved } from "./shared/lists.js";

const item = (name, index) => (
  <Draggable key={name} draggableId={name} index={index}>
    {(drag) => (
      <li ref={drag.innerRef} {...drag.draggableProps} {...drag.dragHandleProps}>
        {name}
      </li>
    )}
  </Draggable>
);

function App() {
  const [lists, setLists] = useState(LISTS);
  window.model = () => lists;
  function onDragEnd({ draggableId, destination: to }) {
    if (to) setLists(moved(lists, draggableId, to.droppableId, to.index));
  }
  return (
    <DragDropContext onDragEnd={onDragEnd}>
      {Object.entries(lists).map(([list, names]) => (
        <Droppable key={list} droppableId={list}>
          {(drop) => (
            <ul aria-label={list} ref={drop.innerRef} {...drop.droppableProps}>
              {names.map(item)}
              {drop.placeholder}
            </ul>
          )}
        </Droppable>
      ))}
    </DragDropContext>
  );
}

createRoot(app).render(<App />);
