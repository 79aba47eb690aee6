export { NotFound as default } from "@/app/_ui/page-failure";
