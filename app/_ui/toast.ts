import { toast } from "sonner";
import { useErrorText } from "./use-error-text";

export { toast };

/** For a failure that has no place of its own on the page: `api(…).catch(toastError)`. */
export function useToastError(): (error: unknown) => void {
  const describe = useErrorText();
  return (error) => {
    const { message, hint } = describe(error);
    toast.error(message, { description: hint });
  };
}
