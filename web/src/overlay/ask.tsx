import { Fragment, type ReactNode } from "react";
import { create } from "zustand";

const useQuestion = create<{ content: ReactNode; key: number }>(() => ({ content: null, key: 0 }));

/** Shows a dialog until it calls `answer`, with nothing if the user backs out. It lets an action read top to bottom. */
export function ask<Answer = void>(
  render: (answer: (value?: Answer) => void) => ReactNode,
): Promise<Answer | undefined> {
  const focused = document.activeElement;
  return new Promise((resolve) => {
    const content = render((value) => {
      useQuestion.setState({ content: null });
      if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
      resolve(value);
    });
    useQuestion.setState(({ key }) => ({ content, key: key + 1 }));
  });
}

export function QuestionHost() {
  const { content, key } = useQuestion();
  return <Fragment key={key}>{content}</Fragment>;
}
